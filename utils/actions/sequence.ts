// The way from a tool's page actions to a result: inspect, let the gate judge, act, settle, and read back.
import { Denied, type Outcome, type Plan, type RunningCall, StalePlan } from '../agent/tool';
import { Failure } from '../lib/failure';
import { ignore } from '../lib/waiting';
import type { Intent, Move } from '../protocol/intent';
import type { PageAction } from '../protocol/page-acting';
import type { Sealed } from '../protocol/page-probe';
import type { RefusedDialog } from '../tabs/action-record';
import { pageOf } from '../tabs/holds';
import type { PageLink } from '../tabs/page-calls';
import { describeRefusal } from '../tabs/tab-events';
import { describeHolds, describeSent } from './act-lines';
import type { ToolContext } from './context';
import { type Attempt, attempt, type Dispatch } from './perform';
import { reportAftermath } from './read-back';
import { supplyAction } from './supply';

export interface FrameAction {
  frameId: number;
  action: PageAction;
}

interface Inspected extends FrameAction, Sealed {
  link: PageLink;
  move: Move;
}

/** What one call has done so far, over all its plans. */
interface Progress {
  context: ToolContext;
  lines: string[];
  /** What to type if the page raises a prompt. */
  answer?: string;
  /** Whether the gate approved the actions themselves, as against a dialog that one of them raised. */
  approved: boolean;
}

/** Plans actions that run in order and give one result. `answer` is for a native prompt that they raise. */
export function planActions(context: ToolContext, actions: FrameAction[], answer?: string): Promise<Plan> {
  return plan({ context, lines: [], answer, approved: false }, actions);
}

async function plan(progress: Progress, actions: FrameAction[]): Promise<Plan> {
  const inspected = await Promise.all(actions.map((action) => inspect(progress.context, action)));
  return {
    intent: { kind: 'act', moves: inspected.map(({ move }) => move) },
    highlight: (on) => highlight(inspected, on),
    run(step) {
      const cleared = { ...progress, approved: step.approved };
      return run(cleared, step, inspected, allowanceOf(cleared));
    },
  };
}

function allowanceOf({ answer, approved }: Progress): Dispatch['allowance'] {
  return { approved, yes: approved ? ['first'] : [], answer, passes: [] };
}

async function inspect({ workspace }: ToolContext, { frameId, action }: FrameAction): Promise<Inspected> {
  const link = await workspace.link(frameId);
  return { frameId, action, link, ...(await workspace.callOn(link, 'inspect', { action })) };
}

async function highlight(inspected: Inspected[], on: boolean): Promise<void> {
  const last = inspected.at(-1);
  await last?.link.call('highlight', { ref: last.move.target.ref, on }).catch(ignore);
}

/** Does the first action, then the rest. Throws `StalePlan` only while nothing of this plan has been done. */
async function run(
  progress: Progress,
  step: RunningCall,
  all: Inspected[],
  allowance: Dispatch['allowance'],
): Promise<Outcome> {
  const [first, ...rest] = all as [Inspected, ...Inspected[]];
  const { context, lines } = progress;
  const { link, move } = first;
  const done = await attempt(context.workspace, step, {
    link,
    own: { action: await supplyAction(context, first.action, move), seal: first.seal },
    later: rest.filter((each) => each.link === link).map(({ action, seal }) => ({ action, seal })),
    allowance,
  });
  const { record, settling } = done;
  const secondChance = () => settling.waitForStragglers();
  const finish = (failed = done.failed) =>
    reportAftermath(context, { lines, failed, load: settling.load, url: move.url, secondChance });

  if (record.wasDenied)
    throw new Denied('The page tried to send a change, which was denied. It was not sent, whatever the page shows.');
  const [refused] = record.refused;
  if (refused && !link.lost.aborted && mayAsk(refused, done)) return askAboutDialog(progress, step, all, done, refused);
  lines.push(done.report ?? describeSent(first.action, move), ...describeHolds(done));
  if (refused) {
    lines.push(describeRefusal(refused.shown), refused.value === '' ? 'To reply, click again with `answer`.' : '');
    return finish(true);
  }
  if (record.toRedo.length > 0 && !record.hasWritten && allowance.passes.length === 0) {
    lines.push('The action was repeated, since the request that it sends had been blocked until approved.');
    return proceed(progress, step, all, { ...allowance, passes: record.toRedo }, finish);
  }
  if (done.failed || rest.length === 0) return finish();
  if (link.lost.aborted) {
    lines.push('The page navigated, so the rest was not done.');
    return finish(true);
  }
  return proceed(progress, step, rest, allowanceOf(progress), finish);
}

/**
 * Goes on under the same approval. What has been done rightly changes the values around the later targets; if it has
 * changed what they are, where they lead or what they cost, they go through the gate again.
 */
async function proceed(
  progress: Progress,
  step: RunningCall,
  planned: Inspected[],
  allowance: Dispatch['allowance'],
  finish: (failed: boolean) => Promise<Outcome>,
): Promise<Outcome> {
  try {
    const fresh = await Promise.all(planned.map((action) => inspect(progress.context, action)));
    const isAsPlanned = fresh.every((now, index) => isSameMove(now, planned[index]));
    const outcome = isAsPlanned ? await run(progress, step, fresh, allowance).catch(whenStale) : undefined;
    return outcome ?? (await step.perform(() => plan(progress, planned)));
  } catch (error) {
    if (error instanceof Denied || !(error instanceof Failure)) throw error;
    progress.lines.push(error.message);
    return finish(true);
  }
}

function whenStale(error: unknown): undefined {
  if (!(error instanceof StalePlan)) throw error;
}

function isSameMove(now: Inspected, before: Inspected | undefined): boolean {
  const essence = ({ gesture, target, href, form, prices }: Move) =>
    JSON.stringify([gesture, target.role, target.name, href, form?.method, form?.action, form?.submitter, prices]);
  return now.link === before?.link && essence(now.move) === essence(before.move);
}

/** Saying yes means repeating the action, which must not send again what it has already sent. */
function mayAsk({ value }: RefusedDialog, { record }: Attempt): boolean {
  return !record.hasWritten && value !== '';
}

async function askAboutDialog(
  progress: Progress,
  step: RunningCall,
  planned: Inspected[],
  { record }: Attempt,
  { dialog, shown, value, link }: RefusedDialog,
): Promise<Outcome> {
  const kind = dialog.kind === 'alert' ? 'confirm' : dialog.kind;
  const intent: Intent = { kind: 'dialog', url: pageOf(link), dialog: kind, text: shown, value };
  const yes = [...record.accepted, dialog];
  try {
    return await step.perform(async () => {
      const fresh = await Promise.all(planned.map((action) => inspect(progress.context, action)));
      if (!fresh.every((now, index) => isSameMove(now, planned[index]))) {
        throw new Failure(`${describeRefusal(shown)} The page has changed since. Read it again.`);
      }
      return {
        intent,
        highlight: (on) => highlight(fresh.slice(0, 1), on),
        run: (again) => run(progress, again, fresh, { ...allowanceOf(progress), approved: again.approved, yes }),
      };
    });
  } catch (error) {
    throw error instanceof Denied ? new Denied(`${describeRefusal(shown.slice(0, 300))} ${error.message}`) : error;
  }
}
