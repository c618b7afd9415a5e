import { shorten } from '../lib/text';
import type { Change, Move, Target } from '../protocol/intent';

const LONGEST_ROW = 60;

/** What the moves change themselves, and the earlier edits that they may save. A card names a lone move's row apart. */
export function changesOf(moves: Move[], namesRows = moves.length > 1): Change[] {
  const listed = moves.flatMap(({ changes = [] }) => changes);
  const changes = moves.flatMap((move) => {
    const own = changeOf(move);
    if (move.changes || !own) return move.changes ?? [];
    if (listed.some((each) => isSame(each, own))) return [];
    const row = namesRows && rowOf(move.target);
    return row ? { ...own, row } : own;
  });
  return [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()];
}

/** Each field once. One that a step filled in and then saved is reported by both moves. */
export function savedChangesOf(moves: Move[]): Change[] {
  const saved = moves.findLast(({ changes }) => changes)?.changes ?? [];
  const edits = moves.flatMap((move) => changeOf(move) ?? []);
  // The page may have tidied a value. One that is saved as it was typed stands for no other edit.
  const tidied = saved.filter((each) => !edits.some((edit) => isSame(each, edit)));
  const others = changesOf(moves, true).filter(
    (change) => !saved.some((each) => isSame(each, change)) && !tidied.some((each) => isSameStart(each, change)),
  );
  return [...others, ...saved];
}

/** Rows are not compared, since an edit may change the words of its own. */
const isSameStart = (one: Change, other: Change): boolean => one.label === other.label && one.from === other.from;
const isSame = (one: Change, other: Change): boolean => isSameStart(one, other) && one.to === other.to;

/** In a table of fields, a name says only the column. */
export function rowOf({ name, inRow, surroundings }: Target): string | undefined {
  if (!inRow) return undefined;
  const addsNothing = name.includes(surroundings) || (name !== '' && surroundings.startsWith(name));
  return addsNothing ? undefined : shorten(surroundings, LONGEST_ROW);
}

export function changeOf({ target, before: from, value = '' }: Move): Change | undefined {
  if (from === undefined) return undefined;
  const label = target.name;
  if (typeof from === 'string') return from === value ? undefined : { label, from, to: value };
  // A click toggles, and a fill states what it wants.
  const to = value ? value === 'checked' : target.role === 'radio' || !from;
  return to === from ? undefined : { label, from, to };
}

export const labelOf = ({ row, label }: Change): string => (row ? `${row} · ${label}` : label);
