// Finds where on a page the model saw a value that it quoted, so that a `read` step can fetch that value afresh.
import type { Reading } from '../protocol/routines';
import { cellsIn, fieldsIn } from '../protocol/view-lines';
import { wholeWords } from './binding';
import { wordsOf } from './places';

const LONGEST_LABEL = 60;
const LONGEST_VALUE = 200;
const MOST_QUOTES = 20;
/** An amount at the end of a line, with its currency or unit. */
const WORDS_THEN_AMOUNT = /^(\D*\p{L}\D*?)\s+([-+]?\p{Sc}?\s?\d[\d\s.,:/'-]*(?:\p{Sc}|%|°?\p{L}{1,3})?)$/u;
const NUMBER = /\d(?:[\d.,]*\d)?/;

/** What the model was shown of a page at one time. */
export interface SeenPage {
  text: string;
  url: string;
  /** The task and what had been typed so far. A value that is in these did not come from the page. */
  given: string[];
  typedLater: string[];
}

interface Candidate {
  reading: Reading;
  /** What a person would call the value. */
  title: string;
  value: string;
  /** Nothing but its place ties the value to its label. */
  isLoose?: boolean;
  /** Its label stands after it in a row, and so is a label only if the user named the row by it. */
  isReversed?: boolean;
}

export interface Quote extends Candidate {
  /** Its place among the pages. */
  page: number;
}

/** For each quoted value, the place whose label has most in common with the task and the answer, or else the latest. */
export function quotedValues(pages: SeenPage[], answer: string): Quote[] {
  const best = new Map<string, Quote & { score: number }>();
  for (const [page, { text, url, given, typedLater }] of pages.entries()) {
    const topic = new Set(wordsOf([answer, ...given].join(' ')));
    for (const candidate of candidatesIn(text.split('\n').filter((line) => !line.includes(url)))) {
      const value = quotedPartOf(candidate.value, answer, typedLater);
      if (!value || given.some((words) => holds(words, value))) continue;
      if (candidate.isReversed && !given.some((words) => holds(words, candidate.reading.label ?? ''))) continue;
      const words = wordsOf(candidate.title);
      const score = words.filter((word) => topic.has(word)).length / words.length;
      if (score === 0 && (candidate.isLoose || value.length < 2)) continue;
      if (score >= (best.get(value)?.score ?? 0)) best.set(value, { ...candidate, value, page, score });
    }
  }
  const quotes = [...best.values()];
  const isPartOfAnother = ({ value }: Quote) =>
    quotes.some((other) => other.value !== value && holds(other.value, value)) &&
    !holds(
      answer.replace(wholeWords(quotes.flatMap((other) => (other.value === value ? [] : other.value))), ''),
      value,
    );
  const labelsAnother = ({ value }: Quote) => quotes.some(({ reading }) => reading.label === value);
  return quotes.filter((quote) => !isPartOfAnother(quote) && !labelsAnother(quote)).slice(0, MOST_QUOTES);
}

const holds = (text: string, value: string): boolean => text.includes(value) && wholeWords([value]).test(text);

/** An answer may give an amount without its unit, or with another word for it. */
function quotedPartOf(value: string, answer: string, typed: string[]): string | undefined {
  if (typed.includes(value) || holds(answer, value)) return value;
  const number = NUMBER.exec(value)?.[0] ?? '';
  const isAmount = number.length > 1 && value.length - number.length <= 4;
  return isAmount && holds(answer, number) ? number : undefined;
}

function candidatesIn(lines: string[]): Candidate[] {
  const rows = lines.map(cellsIn);
  const all = lines.flatMap((line, index) => {
    const cells = rows[index] ?? [];
    const texts = cells.length > 1 ? inRow(cells, headerOf(rows, index)) : inLine(cells[0] ?? '', rows[index - 1]);
    const fields = fieldsIn(line).map(({ role, name, value }) => ({
      reading: { target: { role, name } },
      title: name,
      value,
    }));
    return [...fields, ...texts];
  });
  return all.filter(({ title, value }) => {
    const isLabel = /\p{L}/u.test(title) && title.length <= 2 * LONGEST_LABEL;
    return isLabel && /[\p{L}\p{N}]/u.test(value) && value.length <= LONGEST_VALUE;
  });
}

function labelled(label: string, value: string, isLoose = false): Candidate[] {
  const words = label.replace(/\s*[:：]$/, '').trim();
  return words.length > LONGEST_LABEL
    ? []
    : [{ reading: { label: words }, title: words, value: value.trim(), isLoose }];
}

function inLine(line: string, above: string[] | undefined): Candidate[] {
  const [, label, value] = /^(.+?)(?:: |：)(.+)$/.exec(line) ?? WORDS_THEN_AMOUNT.exec(line) ?? [];
  const [caption] = above?.length === 1 ? above : [];
  return [...(caption ? labelled(caption, line, true) : []), ...(label && value ? labelled(label, value) : [])];
}

/** The first of the rows of this width that lead up to a row, if it has words alone. */
function headerOf(rows: string[][], index: number): string[] | undefined {
  let first = index;
  while (rows[first - 1]?.length === rows[index]?.length) first--;
  return first < index && rows[first]?.every((cell) => !/^[\d\s.,]+$/.test(cell)) ? rows[first] : undefined;
}

function inRow(cells: string[], header: string[] | undefined): Candidate[] {
  if (cells.length === 2 || !header)
    return cells.slice(1).flatMap((value, index) => labelled(cells[index] ?? '', value));
  // Any other cell may name the row. The one that the task or the answer mentions wins, or else the first.
  return cells.flatMap((value, column) =>
    cells.toReversed().flatMap((label) => {
      const name = header[column];
      if (label === value || !label || !name || label.length > LONGEST_LABEL) return [];
      return {
        reading: { label, column: name },
        title: `${label} ${name}`,
        value,
        isReversed: cells.indexOf(label) > column,
      };
    }),
  );
}
