// What navigate and tabs share: reading an address, leaving a page, and waiting for the next.
import type { Outcome, RunningCall } from '../agent/tool';
import { isWebUrl, withoutFragment } from '../lib/addresses';
import { Failure } from '../lib/failure';
import { ignore, unlessAborted, within } from '../lib/waiting';
import type { Intent } from '../protocol/intent';
import { UNSAVED_WORK } from '../protocol/probe-marks';
import { destinationOf, rateMove } from '../safety/controls/rate-move';
import { harmOfUrl } from '../safety/requests/url';
import { dismissed } from '../tabs/action-record';
import { pageOf } from '../tabs/holds';
import { TOP_FRAME } from '../tabs/page-calls';
import { Settling } from '../tabs/settling';
import type { TaskTab } from '../tabs/task-tab';
import type { ToolContext } from './context';
import { questionAfter } from './questions';
import { readBack } from './read-back';
import { noteFailedLoad } from './refusals';

const MAX_ADDRESS_LENGTH = 8000;
/** A page that is this slow to say whether it has unsaved work is stuck, and is left regardless. */
const LEAVING_PATIENCE_MS = 2000;
const START_PATIENCE_MS = 3000;
const HOST_FIRST = /^(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?([/?#]|$)/i;
const LOCAL_HOST = /^(localhost|[\d.]+)([:/?#]|$)/i;

/** Takes an address as people write it: whole, without its scheme, or as a path on the page at `base`. */
export function webAddressOf(written: string, base?: string): string {
  const text = written.trim();
  if (text.length > MAX_ADDRESS_LENGTH) throw new Failure(`An address may have ${MAX_ADDRESS_LENGTH} characters.`);
  const whole = HOST_FIRST.test(text) ? `${LOCAL_HOST.test(text) ? 'http' : 'https'}://${text}` : text;
  const url = URL.parse(whole, /^(\.{0,2}\/|[?#])/.test(whole) ? base : undefined);
  if (!url) throw new Failure('That is not an address.', 'Give a whole URL, such as https://example.com/.');
  if (!isWebUrl(url.href)) throw new Failure('Only http and https addresses can be opened.');
  return url.href;
}

/** Opening the address of a link such as "Make default" does what a click on that would. */
export async function intentToOpen({ workspace }: ToolContext, url: string): Promise<Intent> {
  const page = workspace.tabById(workspace.tabId)?.existingLink(TOP_FRAME);
  const links = page && (await within(LEAVING_PATIENCE_MS, page.call('linksTo', { url }).catch(ignore)));
  const link = links?.find((move) => destinationOf(move) && rateMove(move) !== 'read');
  const wasDenied = workspace.tabEvents.holds.deniedAddresses.includes(withoutFragment(url));
  return { kind: 'navigate', url, ...(link && { link }), ...(wasDenied && { wasDenied }) };
}

/** Waits for the writes that another page or route would cut short. */
export async function finishWrites({ workspace }: ToolContext, call: RunningCall, tab: TaskTab): Promise<void> {
  const { tabEvents } = workspace;
  const wasOwed = tabEvents.isWriteOwed;
  if (wasOwed) await unlessAborted(call.signal, tab.approvedWorkDone());
  await unlessAborted(call.signal, tabEvents.holds.decided());
  if (wasOwed) await unlessAborted(call.signal, tabEvents.writesAnswered(tab.ended));
}

/** Readies a tab's page to be left. If it warns of unsaved work, the user is asked first. */
export async function prepareToLeave(context: ToolContext, call: RunningCall, tab: TaskTab): Promise<void> {
  await finishWrites(context, call, tab);
  const links = [...tab.links];
  const prepare = (force: boolean) =>
    Promise.all(links.map((link) => within(LEAVING_PATIENCE_MS, link.call('leave', { force }).catch(ignore))));
  const answers = await prepare(false);
  const objector = links.find((_, index) => answers[index]?.warns);
  call.signal.throwIfAborted();
  if (!objector) return;
  await call.authorize({
    intent: { kind: 'dialog', url: pageOf(objector), dialog: 'beforeunload', text: UNSAVED_WORK },
  });
  await prepare(true);
}

/** Runs `start`, which sets the current tab loading, and reports the page that comes. */
export async function loadPage(
  context: ToolContext,
  call: RunningCall,
  start: () => Promise<unknown>,
): Promise<Outcome> {
  const { tab, tabEvents } = context.workspace;
  const record = tabEvents.begin(call.id, call.approved);
  const settling = new Settling(tab, tabEvents.holds, record.writes);
  try {
    await start();
    if (!(await settling.started(START_PATIENCE_MS))) {
      throw new Failure('The tab did not go there: its history ends here, or its page is stuck.', 'Navigate to a URL.');
    }
    await unlessAborted(call.signal, settling.wait());
    noteFailedLoad(record, settling.load);
    const facts = { harm: harmOfUrl(settling.load?.url ?? ''), load: settling.load };
    call.details.push(...(await questionAfter(context.workspace, record, facts)));
  } finally {
    call.details.push(...tabEvents.end(record), ...record.refused.map(dismissed));
  }
  return { ...(await readBack(context, call, { settling, afresh: true })), navigated: true };
}
