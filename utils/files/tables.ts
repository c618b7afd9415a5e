// A table is rows of text, of which the first names the columns.
import { Failure } from '../lib/failure';
import { isRecord } from '../lib/text';

export type Table = string[][];

export const MOST_ROWS = 100_000;

/** No name is empty, and none comes twice. */
export function distinctNames(header: string[]): string[] {
  const taken = new Set<string>();
  return header.map((given, column) => {
    const base = given || `column ${column + 1}`;
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base} ${copy}`;
    taken.add(name);
    return name;
  });
}

/** One under the other, with columns matched by name. */
export function joinTables(tables: Table[]): Table {
  const header = new Map<string, string>();
  const named = tables.map(([first = [], ...rows]) => {
    const names = distinctNames(first);
    for (const [column, name] of names.entries()) header.set(name, first[column] || name);
    return { names, rows };
  });
  const body = named.flatMap(({ names, rows }) => {
    const sources = [...header.keys()].map((name) => names.indexOf(name));
    return rows.map((row) => sources.map((source) => row[source] ?? ''));
  });
  return [[...header.values()], ...body];
}

export function recordsOf([header = [], ...rows]: Table): Record<string, string>[] {
  const names = distinctNames(header);
  return rows.map((row) => Object.fromEntries(names.map((name, column) => [name, row[column] ?? ''])));
}

const cellOf = (value: unknown): string =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');

export const isTabular = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.length > 0 && (value.every(Array.isArray) || value.every(isRecord));

/** From objects, or from arrays of which the first is the header. */
export function tableFrom(rows: unknown[]): Table {
  if (!isTabular(rows)) throw new Failure('Give at least one row, and make all rows objects or all arrays.');
  if (rows.every(Array.isArray)) return rows.map((row) => Array.from(row, cellOf));
  const records = rows.filter(isRecord);
  const header = [...new Set(records.flatMap(Object.keys))];
  return [header, ...records.map((record) => header.map((name) => cellOf(record[name])))];
}
