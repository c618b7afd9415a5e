// Some pages send the state of all their controls with every request. A denied change would go with the next search.

import type { RunningCall } from '../agent/tool';
import type { Move } from '../protocol/intent';
import type { ToolContext } from './context';
import { inspect } from './inspect';
import { type PerformedAction, perform } from './perform';

/** Words stay, since the user may want them. They are known again in whatever request carries them. */
const TAKES_WORDS = /^(textbox|searchbox)$/;

/** Sets a switch or a list as it was before a denied step, and drops the writes that this causes. True if it did. */
export async function putBack(context: ToolContext, call: RunningCall, denied: PerformedAction): Promise<boolean> {
  const { frameId, link, move, record } = denied;
  const { previous: value, target } = move;
  const answered = record.holds.filter(({ fate }) => fate === 'dropped');
  // A list that leads to addresses would lead to its first one.
  const isJumpMenu = answered.some(({ request }) => request.method === 'GET');
  const isText = TAKES_WORDS.test(target.role) || move.field === 'multiline';
  if (value === undefined || isText || isJumpMenu || link.lost.aborted || record.hasWritten) return false;

  const look = () => inspect(context, [{ frameId, action: { kind: 'fill', ref: target.ref, value } }]);
  const [now] = await look();
  if (now?.link !== link || !isAsLeftBy(move, now.move.previous)) return false;
  await perform(context, call, [now], { approved: false, yes: [], passes: [], answered });
  return (await look())[0]?.move.previous === value;
}

/** The page may have set it back itself, or the user may have chosen something else while the card waited. */
function isAsLeftBy({ previous, value, target }: Move, held: string | undefined): boolean {
  if (held === undefined || held === previous) return false;
  const isSwitch = held === 'true' || held === 'false';
  return isSwitch || held === target.name || (value !== undefined && held.toLowerCase().includes(value.toLowerCase()));
}
