// Asks the page what actions would do, which is what the gate judges.

import type { Effect } from '../agent/tool';
import { ignore } from '../lib/waiting';
import type { Intent, Move } from '../protocol/intent';
import type { PageAction } from '../protocol/page-acting';
import type { Sealed } from '../protocol/page-probe';
import type { PageLink } from '../tabs/page-calls';
import type { ToolContext } from './context';
import { checkSupplies } from './supply';

export interface FrameAction {
  frameId: number;
  action: PageAction;
}

export interface InspectedAction extends FrameAction, Sealed {
  link: PageLink;
  move: Move;
}

export function inspect(context: ToolContext, actions: FrameAction[]): Promise<InspectedAction[]> {
  const { workspace } = context;
  return Promise.all(
    actions.map(async ({ frameId, action }) => {
      const link = await workspace.link(frameId);
      const { move, seal } = await workspace.callOn(link, 'inspect', { action });
      // Nobody is asked to approve what cannot be done, and no form is left half filled for it.
      checkSupplies(context, action, move);
      return { frameId, action, link, move, seal };
    }),
  );
}

export function effectOf(actions: InspectedAction[], intent?: Intent): Effect {
  const last = actions.at(-1);
  return {
    intent: intent ?? { kind: 'act', moves: actions.map(({ move }) => move) },
    async highlight(on) {
      await last?.link.call('highlight', { ref: last.move.target.ref, on }).catch(ignore);
    },
  };
}

/** An action rightly changes the values around later targets, but not what they are, where they lead or what they cost. */
export function areAsPlanned(actions: InspectedAction[], planned: InspectedAction[]): boolean {
  const essence = ({ gesture, target, href, form, prices }: Move) =>
    JSON.stringify([gesture, target.role, target.name, href, form?.method, form?.action, form?.submitter, prices]);
  return actions.every(({ link, move }, index) => {
    const before = planned[index];
    return link === before?.link && essence(move) === essence(before.move);
  });
}
