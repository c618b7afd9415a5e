import { shorten } from './text';

/** How much of a long text is shown before its first difference. */
const LEAD = 40;

/** At most `most` characters of each, which include the first that differs. */
export function whereTheyDiffer(from: string | boolean, to: string | boolean, most: number) {
  if (typeof from !== 'string' || typeof to !== 'string') return { from, to };
  let same = 0;
  while (same < from.length && from[same] === to[same]) same++;
  const start = same < most - LEAD ? 0 : same - LEAD;
  const partOf = (text: string) => shorten(`${start ? '…' : ''}${text.slice(start).toWellFormed()}`, most);
  return { from: partOf(from), to: partOf(to) };
}
