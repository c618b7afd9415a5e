// Whether a form's recorded edits are all that was done to it, so that their old values put the whole of it back.
import type { Change, Move } from '../protocol/intent';
import { type CallRecord, movesOf } from './call-records';

const SHOWING_ROLES = ['tab', 'textbox', 'searchbox'];

/** By what the page declares. A key that gets this far only moves the focus, or closes something. */
export const onlyShows = (record: CallRecord): boolean =>
  movesOf(record).every(
    ({ gesture, target, discloses }) => gesture !== 'activate' || discloses || SHOWING_ROLES.includes(target.role),
  );

export const isPlainButton = (record: CallRecord): boolean =>
  movesOf(record).every(({ target }) => target.role === 'button' && !target.inRow);

/** As a wizard's Next does, or a Save that is asked about. Any other click may have changed what is saved. */
export function leadsOn(record: CallRecord, later: CallRecord[]): boolean {
  const [move] = movesOf(record);
  const next = later.flatMap(movesOf).find(({ target }) => target.ref !== move?.target.ref);
  if (record.decisions.some(({ risk }) => risk === 'destructive')) return true;
  if (!move || !next) return false;
  const isInDialog = ({ target }: Move) => target.dialog !== undefined;
  // One control of a page may have a heading more than another.
  const [here = '', there = ''] = [move.page, next.page];
  const isOtherPage = !here.includes(there) && !there.includes(here);
  return isOtherPage || move.url !== next.url || isInDialog(move) !== isInDialog(next) || next.question !== undefined;
}

/** Whether each of the changes has an edit of its own. The rows of a table share their labels. */
export function accountsFor(edits: Move[], changes: Change[]): boolean {
  const unused = [...new Map(edits.map((edit) => [edit.target.ref, edit])).values()];
  return changes.every(({ label, to }) => {
    if (to === false && edits.some(({ target, previous }) => target.role === 'radio' && previous === label))
      return true;
    // A change calls a field that has no name by what it is sent as.
    const index = unused.findIndex(({ target }) => target.name === label || target.name === '');
    return index >= 0 && unused.splice(index, 1).length > 0;
  });
}
