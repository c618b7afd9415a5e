import type { RunningCall } from '../agent/tool';
import { ignore, unlessAborted, within } from '../lib/waiting';
import type { Harm } from '../protocol/cards';
import type { Detail } from '../protocol/details';
import type { Move } from '../protocol/intent';
import type { ActionResult } from '../protocol/page-acting';
import type { Permit } from '../protocol/page-probe';
import { destinationOf } from '../safety/controls/rate-move';
import { rate } from '../safety/rate';
import { answersDialog } from '../safety/repeats';
import { type ActionRecord, dismissed, type StoppedWrite } from '../tabs/action-record';
import { pageOf, unsent } from '../tabs/holds';
import { PageGone, type PageLink, TOP_FRAME } from '../tabs/page-calls';
import { Settling } from '../tabs/settling';
import type { ToolContext } from './context';
import type { InspectedAction } from './inspect';
import { questionAfter } from './questions';
import { checkPage, errorsAfterLink, noteFailedLoad, noticesAround, objectionTo } from './refusals';
import { supplyAction } from './supply';

/** A frame that is this slow to hear of an action is left to the network backstop. */
const WATCHER_PATIENCE_MS = 150;
/** An action that a stuck page has not begun by then must not surprise anyone later. */
const ACTION_LIFE_MS = 10_000;
const NOT_SENT_YET =
  'Nothing has been sent yet. The page may send it once its "Undo" notice has gone, and the application may still refuse it. Wait for that before you call it done.';
const NO_REQUEST = 'No request followed, so the form may not have been sent.';
/** A dialog's Save may only hand its values to the page, which has a Save of its own. */
const NOT_STORED = 'No request followed, so the server may not have this yet.';

export interface ActionPermissions extends Pick<Permit, 'approved' | 'yes' | 'answer' | 'passes'> {
  /** Writes of an earlier action whose answers speak for this one's too. */
  answered?: StoppedWrite[];
}

/** It has no report if the document went before it could give one. */
type Result = Partial<ActionResult> & { failed: boolean };

export interface PerformedAction extends InspectedAction {
  result: Result;
  record: ActionRecord;
  settling: Settling;
  question: Detail[];
}

/**
 * Sends the first action to its document, exactly once, and waits until all that it started has settled, been decided
 * and been answered. Undefined if nothing was done, because it or a later one is no longer as it was inspected.
 */
export async function perform(
  context: ToolContext,
  call: RunningCall,
  [first, ...rest]: InspectedAction[],
  { answered = [], ...permissions }: ActionPermissions,
): Promise<PerformedAction | undefined> {
  if (!first) return undefined;
  const { workspace } = context;
  const { tabEvents, tab } = workspace;
  const { link, move, seal } = first;
  const own = { action: await supplyAction(context, first.action, move), seal };
  const later = rest.filter((each) => each.link === link).map(({ action, seal }) => ({ action, seal }));
  await unlessAborted(call.signal, tabEvents.holds.decided());

  const record = tabEvents.begin(call.id, permissions.approved);
  record.holds.push(...answered);
  const passes = [...permissions.passes, ...tabEvents.holds.passes.splice(0)];
  const permit: Permit = { ...permissions, passes, action: record.id, origin: link.origin, harm: harmOf(move) };
  const halt = () => link.call('halt', {}).catch(ignore);
  call.signal.addEventListener('abort', halt);
  try {
    const others = [...tab.links].filter((other) => other !== link);
    const pages = [link, ...others.filter(({ address }) => address.frameId === TOP_FRAME)].map(pageOf);
    const [watchers, around] = await Promise.all([
      alert(others, permit),
      noticesAround(workspace, first, permit.approved),
      tab.backstop.arm({ ...permit, pages, destination: move.href, previous: tab.url }),
    ]);

    call.signal.throwIfAborted();
    if (link.lost.aborted) return undefined;
    const settling = new Settling(tab, tabEvents.holds, record.writes);
    const sending = workspace.callOn(link, 'act', { own, later, permit, expires: Date.now() + ACTION_LIFE_MS });
    const early = await unlessAborted(call.signal, sending.catch(whenGone));
    if (!early) return undefined;
    await unlessAborted(call.signal, settling.wait(link, watchers));
    const { provisional, ...result } =
      record.writes.main.length > 0 || settling.load ? await readAgain(link, early) : early;
    await checkPage(workspace, first, record, { harm: permit.harm, around });
    noteFailedLoad(record, settling.load, settling.load && (await errorsAfterLink(workspace, record, around)));
    // A page may add an entry to its history for a view, and keep its address.
    const newPage = settling.load?.url === move.url && !link.lost.aborted ? undefined : settling.load;
    const facts = { harm: permit.harm, destination: destinationOf(move) ?? move.form?.action, load: newPage, move };
    const question = answersDialog(move) ? [] : await questionAfter(workspace, record, facts);
    const objection = result.failed || settling.load ? undefined : await objectionTo(first, record);
    const report = objection ? `${result.report} ${objection}` : result.report;
    await forgetStoredChanges(first, record, permit.harm);
    // Advice is about the page that was acted on.
    const advice = settling.load ? undefined : result.advice;
    const failed = result.failed || objection !== undefined || record.refused.length > 0;
    return { ...first, result: { ...result, report, advice, failed }, record, settling, question };
  } finally {
    call.signal.removeEventListener('abort', halt);
    call.details.push(...tabEvents.end(record));
    tab.backstop.wind();
  }
}

/** Besides its writes, which `perform` reports however it ends. */
export function detailsOfAction(performed: PerformedAction): Detail[] {
  const { action, move, result, record, settling, question } = performed;
  const silence = explainSilence(performed);
  const { ref, role, name } = move.target;
  const urls = settling.unanswered.filter((url) => !record.writes.main.some((write) => write.url === url)).slice(0, 3);
  return [
    { kind: 'action', action: action.kind, target: { ref, role, name }, ...result },
    ...question,
    ...record.holds.flatMap(({ request, fate }) => (fate === 'lost' ? unsent(request, 'abandoned') : [])),
    ...record.refused.slice(0, 1).map(dismissed),
    ...(urls.length > 0 ? [{ kind: 'unanswered' as const, urls }] : []),
    ...(silence ? [{ kind: 'hint' as const, text: silence }] : []),
  ];
}

/** What to make of a step that has sent nothing. */
function explainSilence({ move, result, record, settling, question }: PerformedAction): string | undefined {
  if (record.hasWritten || record.writes.main.length + record.holds.length > 0) return undefined;
  if (settling.mayWriteLater) return NOT_SENT_YET;
  const isExplained = result.failed || result.advice || question.length > 0 || settling.load;
  if (!record.approved || isExplained) return undefined;
  if (move.form) return move.form.method === 'POST' ? NO_REQUEST : undefined;
  return move.target.dialog !== undefined && harmOf(move) === 'submit' ? NOT_STORED : undefined;
}

/** Else a later card would show them again. */
async function forgetStoredChanges(
  { link, move }: InspectedAction,
  { writes }: ActionRecord,
  harm?: Harm,
): Promise<void> {
  const { changes, form } = move;
  const isStored = writes.outcomes.length > 0 && writes.outcomes.every(({ outcome }) => outcome === 'accepted');
  if (isStored && changes && (form || harm === 'submit')) await link.call('stored', { changes }).catch(ignore);
}

const harmOf = (move: Move): Harm | undefined => rate({ kind: 'act', moves: [move] }, []).harms[0];

/** Gives the frames that heard in time. */
async function alert(links: PageLink[], permit: Permit): Promise<PageLink[]> {
  const heard = await Promise.all(
    links.map((link) => within(WATCHER_PATIENCE_MS, link.call('watch', permit).catch(ignore))),
  );
  return links.filter((_, index) => heard[index]);
}

/** If the page has gone meanwhile, the write's answer is all that tells the outcome. */
async function readAgain(link: PageLink, early: Result): Promise<Result> {
  if (!early.provisional) return early;
  const late = await link.call('readAgain', {}).catch(ignore);
  return late ?? { ...early, report: early.provisional, failed: false };
}

function whenGone(error: unknown): Result {
  if (error instanceof PageGone) return { failed: false };
  throw error;
}
