import { shorten } from '../../lib/text';
import { BEHIND_DIALOG, isPlainText, refsIn, withoutRefs } from '../../protocol/view-lines';
import type { PageView } from './last-read';

const MOST_GONE = 6;
const LONGEST_GONE = 70;
const MOST_BEYOND = 15;

export interface ViewChanges {
  lines: string[];
  /** False when the content is as it was, and at most the view moved. */
  changed: boolean;
  /** So little of the view is left that the whole of it says more than its changes. */
  isMostlyNew: boolean;
  /** The only line that came into a view which did not move, if it is plain text. */
  newLine?: string;
}

/** Compares two views of one page. */
export function changesBetween(before: PageView, now: PageView): ViewChanges {
  const scrolled = before.scroll !== now.scroll;
  const inView = without(now.lines, before.lines);
  const [earlier, current] = [before, now].map((view) => [...view.lines, ...view.beyond]) as [string[], string[]];
  const added = without(current, earlier);
  const beyond = before.isWhole === now.isWhole ? without(added, inView) : [];
  // Unless the whole page was read, what left the view may only have been scrolled or pushed out of it.
  const isSure = before.isWhole && now.isWhole;
  const comparable = before.isWhole && !isSure ? before.lines : earlier;
  const gone = isSure || !scrolled ? withoutRewritten(without(comparable, [...current, BEHIND_DIALOG]), added) : [];
  const lines = [
    ...section(
      scrolled ? 'The view moved. Now in it:' : 'New or changed:',
      withHeadings(inView.at(-1) === BEHIND_DIALOG ? inView.slice(0, -1) : inView, before.lines, now.lines),
    ),
    ...section('Beyond the view:', limit(beyond, MOST_BEYOND)),
    ...section(isSure ? 'Gone:' : 'Gone from the view:', limit(gone, MOST_GONE).map(inBrief)),
    ...(scrolled || gone.length > MOST_GONE || before.document !== now.document || before.extent !== now.extent
      ? now.outline
      : []),
  ];
  if (isReordered(before.lines, now.lines)) return { lines, changed: true, isMostlyNew: true };
  const isNews = (line: string) => !/(?:^|\] )scrollable "/.test(line);
  const changed = added.some(isNews) || gone.some(isNews) || before.title !== now.title;
  const newLine = inView.length === 1 && !scrolled ? inView.find(isPlainText) : undefined;
  return { lines, changed, newLine, isMostlyNew: inView.length > 10 && lengthOf(inView) > 0.7 * lengthOf(now.lines) };
}

/** As after sorting a table, which a list of new and gone lines cannot tell. */
function isReordered(before: string[], now: string[]): boolean {
  const hasSameLines = before.length === now.length && without(now, before).length === 0;
  if (hasSameLines) return now.some((line, index) => line !== before[index]);
  const isSingle = (line: string, lines: string[]) =>
    lines.includes(line) && lines.indexOf(line) === lines.lastIndexOf(line);
  const kept = now.filter((line) => isSingle(line, before) && isSingle(line, now));
  const places = kept.map((line) => before.indexOf(line));
  return places.some((place, index) => place < (places[index - 1] ?? 0));
}

/** Where one of several lines that said "Running" now says "Failed", only its heading tells which. */
function withHeadings(changed: string[], before: string[], now: string[]): string[] {
  if (before.length !== now.length) return changed;
  return changed.flatMap((line) => {
    const at = now.findIndex((each, index) => each === line && before[index] !== line);
    const wasRepeated = isPlainText(line) && now.includes(before[at] ?? line);
    const heading = wasRepeated && now.slice(0, at).findLast((each) => each.startsWith('#'));
    return heading && !changed.includes(heading) ? [heading, line] : line;
  });
}

/** Takes each line away as many times as it occurs in `others`. */
function without(lines: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count <= 0;
  });
}

/** A line has changed, and has not gone, if all its controls are in new lines or only its refs are new. */
function withoutRewritten(gone: string[], added: string[]): string[] {
  const present = new Set(added.flatMap(refsIn));
  const lost = gone.filter((line) => refsIn(line).length === 0 || !refsIn(line).every((ref) => present.has(ref)));
  return without(lost.map(withoutRefs), added.map(withoutRefs));
}

const inBrief = (text: string): string => `- ${shorten(text, LONGEST_GONE)}`;

const section = (title: string, lines: string[]) => (lines.length > 0 ? [title, ...lines] : []);
const limit = (lines: string[], most: number) =>
  lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more lines`] : lines;
const lengthOf = (lines: string[]) => lines.reduce((sum, line) => sum + line.length, 0);
