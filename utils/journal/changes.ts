import type { Change, Move } from '../protocol/intent';

/** What the moves change themselves, and the earlier edits that they may save. */
export function changesOf(moves: Move[]): Change[] {
  const changes = moves.flatMap((move) => move.changes ?? changeOf(move) ?? []);
  return [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()];
}

/** Each field once. One that a step filled in and then saved is reported by both moves. */
export function savedChangesOf(moves: Move[]): Change[] {
  const keyOf = (change: Change) => `${labelOf(change)} ${change.from}`;
  const saved = moves.findLast(({ changes }) => changes)?.changes ?? [];
  const others = changesOf(moves).filter((change) => !saved.some((each) => keyOf(each) === keyOf(change)));
  return [...others, ...saved];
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
