// Some pages send the state of all their controls with every request. A denied change would go with the next search.

import type { RunningCall } from '../agent/tool';
import type { ToolContext } from './context';
import { type InspectedAction, inspect } from './inspect';
import { type PerformedAction, perform } from './perform';

/** Sets a switch or a list as it was before a denied step, and sends nothing for that. True if it had to, and did. */
export async function putBack(context: ToolContext, call: RunningCall, denied: PerformedAction): Promise<boolean> {
  const { frameId, link, move, record } = denied;
  const { previous: value, target } = move;
  // Words stay, since the user may want them. They are known again in whatever request carries them.
  if (value === undefined || target.role === 'textbox' || link.lost.aborted || record.hasWritten) return false;
  const look = () => inspect(context, [{ frameId, action: { kind: 'fill', ref: target.ref, value } }]);
  const isBack = ([now]: InspectedAction[]) => now?.move.previous === value;

  const planned = await look();
  if (isBack(planned)) return false;
  const answered = record.holds.filter(({ fate }) => fate === 'dropped');
  await perform(context, call, planned, { approved: false, yes: [], passes: [], answered });
  return isBack(await look());
}
