// What a key does depends on where the one before it left the focus, so each goes through the gate in its turn.

import type { Outcome, Plan, RunningCall } from '../agent/tool';
import { detailsOf, statusFrom } from '../journal/outcomes';
import type { ActionOf } from '../protocol/page-acting';
import type { ToolContext } from './context';
import { planOnRefOrFocus } from './frames';

export type Keystrokes = ActionOf<'type' | 'press'>;

/** The last ones say what a field has come to hold. */
const MOST_REPORTS = 3;

/** Gives one result for all of them, and stops at the first that fails or leaves the page. */
export async function planKeystrokes(context: ToolContext, first: Keystrokes, rest: Keystrokes[]): Promise<Plan> {
  const plan = await planOnRefOrFocus(context, first);
  return rest.length === 0 ? plan : { ...plan, once: true, run: (call) => runInTurn(context, call, plan, rest) };
}

async function runInTurn(context: ToolContext, call: RunningCall, first: Plan, rest: Keystrokes[]): Promise<Outcome> {
  const { lastRead } = context.workspace;
  const seen = lastRead.view;
  try {
    let outcome = await first.run(call);
    for (const [index, action] of rest.entries()) {
      // A page may rewrite its address as it is typed into, for a search or an autosave.
      const hasLeft =
        outcome.navigated && !(outcome.sameDocument && detailsOf(call.details, 'action').at(-1)?.action === 'type');
      if (outcome.failed || hasLeft || statusFrom(call.details) !== 'ok') {
        const text = `Stopped after part ${index + 1} of ${rest.length + 1}. The other keys were not pressed.`;
        call.details.push({ kind: 'hint', text });
        return { ...outcome, failed: outcome.failed || hasLeft };
      }
      // The driver gets only the last reading, which must tell all that has changed.
      lastRead.view = seen;
      const plan = await planOnRefOrFocus(context, action);
      outcome = await plan.run({ ...call, approved: await call.authorize(plan) });
    }
    return outcome;
  } finally {
    for (const action of detailsOf(call.details, 'action').slice(0, -MOST_REPORTS)) action.report = '';
  }
}
