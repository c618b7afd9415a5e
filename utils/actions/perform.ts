import { type RunningCall, StalePlan } from '../agent/tool';
import { ignore, unlessAborted, within } from '../lib/waiting';
import type { Permit, Sealed } from '../protocol/page-probe';
import type { ActionRecord } from '../tabs/action-record';
import { pageOf } from '../tabs/holds';
import { PageGone, type PageLink, TOP_FRAME } from '../tabs/page-calls';
import { Settling } from '../tabs/settling';
import type { Workspace } from '../tabs/workspace';

/** A frame that is this slow to hear of an action is left to the network backstop. */
const WATCHER_PATIENCE_MS = 150;
/** An action that a stuck page has not begun by then must not surprise anyone later. */
const ACTION_LIFE_MS = 10_000;

export interface Dispatch {
  link: PageLink;
  /** The action, and those that will follow it in its document. All must be as planned when its first event is sent. */
  own: Sealed;
  later: Sealed[];
  allowance: Pick<Permit, 'approved' | 'yes' | 'answer' | 'passes'>;
}

export interface Attempt {
  /** Absent if the document went before it could report. */
  report?: string;
  failed: boolean;
  record: ActionRecord;
  settling: Settling;
}

/** Sends one action to its document, exactly once, and waits until all that it started has settled or been decided. */
export async function attempt(workspace: Workspace, step: RunningCall, dispatch: Dispatch): Promise<Attempt> {
  const { tabEvents, tab } = workspace;
  const { link, own, later, allowance } = dispatch;
  await unlessAborted(step.signal, tabEvents.holds.decided());

  const record = tabEvents.begin(step.call, allowance.approved);
  const passes = [...allowance.passes, ...tabEvents.holds.passes.splice(0)];
  const permit: Permit = { ...allowance, passes, action: record.id, origin: link.origin };
  const halt = () => link.call('halt', {}).catch(ignore);
  step.signal.addEventListener('abort', halt);
  try {
    const others = [...tab.links].filter((other) => other !== link);
    const pages = [link, ...others.filter(({ address }) => address.frameId === TOP_FRAME)].map(pageOf);
    const [watchers] = await Promise.all([alert(others, permit), tab.backstop.arm({ ...permit, pages })]);

    step.signal.throwIfAborted();
    const settling = new Settling(tab, tabEvents.holds);
    const sending = link.lost.aborted
      ? Promise.resolve(null)
      : workspace.callOn(link, 'act', { own, later, permit, expires: Date.now() + ACTION_LIFE_MS });
    const result = await unlessAborted(step.signal, sending.catch(whenGone));
    if (!result) throw new StalePlan('The page changed before the action, so nothing was done.');
    await unlessAborted(step.signal, settling.wait(link, watchers));
    return { ...result, record, settling };
  } finally {
    step.signal.removeEventListener('abort', halt);
    tabEvents.end(record);
    tab.backstop.wind();
  }
}

/** Gives the frames that heard in time. */
async function alert(links: PageLink[], permit: Permit): Promise<PageLink[]> {
  const heard = await Promise.all(
    links.map((link) => within(WATCHER_PATIENCE_MS, link.call('watch', permit).catch(ignore))),
  );
  return links.filter((_, index) => heard[index]);
}

function whenGone(error: unknown): { failed: boolean } {
  if (error instanceof PageGone) return { failed: false };
  throw error;
}
