import Papa from 'papaparse';
import { Failure, messageOf } from '../lib/failure';
import { isFormula } from './formulas';
import { recordsOf } from './tables';

export interface FileFormat {
  type: string;
  fromTable(rows: string[][]): string;
  fromText(text: string): string;
}

/** Without it, Excel reads UTF-8 as a legacy code page. */
const BYTE_ORDER_MARK = '\ufeff';

export const FILE_FORMATS = new Map<string, FileFormat>([
  ['csv', { type: 'text/csv', fromTable: toCsv, fromText: (text) => toCsv(parseCsv(text)) }],
  ['json', { type: 'application/json', fromTable: toJson, fromText: checkJson }],
  ['md', { type: 'text/markdown', fromTable: toMarkdown, fromText: (text) => text }],
]);

export function toCsv(rows: string[][], delimiter = ','): string {
  const defused = rows.map((row) => row.map((cell) => (isFormula(cell) ? `'${cell}` : cell)));
  const csv = `${Papa.unparse(defused, { delimiter, quotes: (cell: string) => cell.startsWith("'") })}\r\n`;
  return /\P{ASCII}/u.test(csv) ? BYTE_ORDER_MARK + csv : csv;
}

export function parseCsv(text: string): string[][] {
  const { data, errors } = Papa.parse<string[]>(text.replaceAll('\r\n', '\n'), {
    delimiter: ',',
    skipEmptyLines: true,
  });
  const [error] = errors;
  if (error)
    throw new Failure(`The content is not CSV: ${error.message} in row ${(error.row ?? 0) + 1}. Nothing was saved.`);
  return data;
}

/** Objects, unless there is only one row. */
function toJson(rows: string[][]): string {
  return `${JSON.stringify(rows.length > 1 ? recordsOf(rows) : rows, null, 2)}\n`;
}

function checkJson(text: string): string {
  try {
    JSON.parse(text);
    return text;
  } catch (error) {
    throw new Failure(`The content is not JSON: ${messageOf(error)}. Nothing was saved.`);
  }
}

function toMarkdown([first = [], ...rest]: string[][]): string {
  const asText = (cell: string) => cell.replace(/[\\`*_[\]<>|&~]/g, '\\$&').replace(/\s+/g, ' ');
  const lines = [first.map(asText), first.map(() => '---'), ...rest.map((row) => row.map(asText))];
  return lines.map((cells) => `| ${cells.join(' | ')} |\n`).join('');
}
