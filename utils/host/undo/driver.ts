import type { Driver } from '../../agent/run';
import type { Plan } from '../../agent/tool';
import { inEnglish, msg, UserFailure } from '../../i18n/messages';
import { quoted } from '../../i18n/quote';
import { lastOf } from '../../journal/runs';
import type { EventOf } from '../../protocol/events';
import type { DriverEnvironment } from '../drivers/environment';
import { routineDriver } from '../drivers/routine';

const DONE = msg('undoDone');

/** Replays an undo's routine, and changes no field that has stopped holding what Errand put there. */
export async function undoDriver(environment: DriverEnvironment, started: EventOf<'routine_started'>): Promise<Driver> {
  const { journal } = environment;
  // A model that repaired a step would go round the check.
  const runChild = () => Promise.reject(new UserFailure(msg('undoNoForm')));
  const driver = await routineDriver({ ...environment, runChild }, started);
  const expected = () => started.undoes?.[lastOf(journal.events, 'reply')?.step ?? ''] ?? [];
  return {
    ...driver,
    tools: () =>
      driver.tools().map((tool) => ({ ...tool, plan: async (args) => checked(await tool.plan(args), expected()) })),
    conclude: (ending) => ('answer' in ending ? { ...ending, answer: inEnglish(DONE), localized: DONE } : ending),
  };
}

/** Servers trim what they store, and change its line ends. */
const asStored = (value: string): string => value.replaceAll('\r', '').trim();

function checked(plan: Plan, expected: string[]): Plan {
  const moves = plan.intent.kind === 'act' ? plan.intent.moves : [];
  for (const [index, value] of expected.entries()) {
    const { target, previous } = moves[index] ?? {};
    if (previous === undefined || asStored(previous) !== asStored(value)) {
      throw new UserFailure(msg('undoChangedSince', quoted(target?.name)));
    }
  }
  return plan;
}
