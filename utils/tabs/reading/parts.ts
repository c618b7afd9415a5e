import { Failure } from '../../lib/failure';
import type { LastRead, LongText } from './last-read';

/** Room for the lines that lead to the next part. */
const FOOTER = 150;
const SMALLEST_PART = 200;

/** As much of a text as the budget allows. The rest is kept, so that all parts come from one reading. */
export function firstPart(lastRead: LastRead, url: string, text: string, budget: number): string {
  if (text.length <= budget) return text;
  lastRead.long = { id: crypto.randomUUID().slice(0, 4), url, text };
  return partOf(lastRead.long, 0, budget, 'read_page');
}

export function nextPart({ long }: LastRead, cursor: string, budget: number): { text: string; url: string } {
  if (!long) throw unknownCursor('read_page');
  return { text: partAt(long, cursor, budget, 'read_page'), url: long.url };
}

/** The part that a cursor names, or the first. `tool` is the one that gives the next. */
export function partAt(long: Omit<LongText, 'url'>, cursor: string | undefined, budget: number, tool: string): string {
  if (!cursor) return partOf(long, 0, budget, tool);
  const [, id, offset] = cursor.match(/^\W*(\w+)-(\d+)\W*$/) ?? [];
  if (long.id !== id || Number(offset) >= long.text.length) throw unknownCursor(tool);
  return partOf(long, Number(offset), budget, tool);
}

const unknownCursor = (tool: string) =>
  new Failure('That cursor is unknown, or belongs to an earlier reading.', `Call ${tool} without a cursor.`);

function partOf({ id, text }: Omit<LongText, 'url'>, start: number, budget: number, tool: string): string {
  if (text.length - start <= budget) return text.slice(start);
  const room = text.slice(start, start + Math.max(budget - FOOTER, SMALLEST_PART));
  const length = breakIn(room);
  const end = start + length;
  const share = Math.floor((100 * end) / text.length);
  const footer = `That is ${share}% of ${text.length} characters. For the next part call ${tool} with\ncursor: "${id}-${end}"`;
  return `${room.slice(0, length).trimEnd()}\n${footer}`;
}

/** After a line if possible, else before a control, else after a word; never inside a character. */
function breakIn(room: string): number {
  const at = ['\n', ' [', ' '].map((mark) => room.lastIndexOf(mark)).find((index) => index > room.length / 2);
  if (at !== undefined) return at + 1;
  return room.isWellFormed() ? room.length : room.length - 1;
}
