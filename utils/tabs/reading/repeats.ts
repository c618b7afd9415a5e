// A site's navigation, header and footer come again with every page. The model is told only what differs.

import { shorten } from '../../lib/text';
import type { Navigation } from '../../protocol/page-reading';
import { refsIn, splitAtControls } from '../../protocol/view-lines';
import type { PageView } from './last-read';

const AS_BEFORE = 'Site navigation as before, same refs';
const MOST_GONE = 8;
const LONGEST_GONE = 40;

/** What the model knows of the navigation after seeing `now`. Scrolling away from it changes nothing. */
export function knownNavigation(before: PageView | undefined, now: PageView): Navigation {
  if (before?.document !== now.document || now.scroll === '') return now.navigation;
  const isInView = Object.keys(before.navigation.refDigests).some((key) => key in now.navigation.refDigests);
  return isInView ? now.navigation : before.navigation;
}

/** The lines of `now`, without the navigation that `before` had too. */
export function withoutRepeats(before: PageView, now: PageView): string[] {
  // Lines are compared control by control, so that one changed link does not bring its whole line back.
  const own = new Set(now.navigation.lines);
  const [told, present] = [before, now].map(({ navigation }) => new Set(navigation.lines.flatMap(splitAtControls))) as [
    Set<string>,
    Set<string>,
  ];
  const refs = new Set([...present].flatMap(refsIn));
  const gone = [...told.difference(present)].filter((piece) => !refs.has(refsIn(piece)[0] ?? ''));
  if (gone.length > MOST_GONE) return now.lines;

  const names = gone.map((piece) => refsIn(piece)[0] ?? JSON.stringify(shorten(piece, LONGEST_GONE)));
  const note = `(${AS_BEFORE}${gone.length > 0 ? `, without ${names.join(' ')}` : ''}.)`;
  const whatDiffers = (line: string) =>
    splitAtControls(line)
      .filter((piece) => !told.has(piece))
      .join(' ');
  const lines = now.lines.map((line) => (own.has(line) ? whatDiffers(line) : line));
  const first = now.lines.findIndex((line) => own.has(line));
  const shorter = lines.toSpliced(first, 0, note).filter(Boolean);
  return shorter.join().length < now.lines.join().length ? shorter : now.lines;
}
