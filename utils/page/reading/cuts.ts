// What stands beside a table or a form, or is pinned below it, follows its last line in view and would pass for its end.

import type { Box } from '../../protocol/page-reading';
import { holds, nearest } from '../dom/members';
import type { Line } from './lines';

/** Less of a form than this beyond the view is a margin. */
const SLACK = 40;

export function withCutsMarked(seen: Line[], clip: Box): Line[] {
  return seen.flatMap((line, index) => {
    const note = noteAfter(line.block, seen[index + 1]?.block, clip);
    return note ? [line, { ...line, parts: [note], level: 0, bullet: '', frame: undefined }] : [line];
  });
}

function noteAfter(block: Element, following: Element | undefined, clip: Box): string | undefined {
  const isCut = (box: Element | null, slack: number) =>
    box && !holds(box, following) && box.getBoundingClientRect().bottom > clip.bottom + slack;
  if (block.localName === 'tr' && isCut(block.nextElementSibling, 0)) return '(More rows below the view.)';
  // With nothing after it, the outline says as much.
  return following && isCut(nearest(block, 'form'), SLACK) ? '(The form goes on below the view.)' : undefined;
}
