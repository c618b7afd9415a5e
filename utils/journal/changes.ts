import type { Change, Move } from '../protocol/intent';

/** What the moves change themselves, and the earlier edits that they may save. */
export function changesOf(moves: Move[]): Change[] {
  const changes = moves.flatMap((move) => move.changes ?? changeOf(move) ?? []);
  return [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()];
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
