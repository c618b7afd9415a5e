// What navigate and tabs share: reading an address, leaving a page, and waiting for the next.
import type { Outcome, Step } from '../agent/tool';
import { isWebUrl } from '../protocol/addresses';
import { Failure } from '../protocol/failure';
import { UNSAVED_WORK } from '../protocol/probe-marks';
import { describeRefusal } from '../tabs/happenings';
import { pageOf } from '../tabs/holds';
import { Settling } from '../tabs/settling';
import type { TaskTab } from '../tabs/task-tab';
import { ignore, unlessAborted, within } from '../tabs/waiting';
import { reportAftermath } from './aftermath';
import type { Kit } from './kit';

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
  if (!url) throw new Failure('That is not an address. Give a whole URL, such as https://example.com/.');
  if (!isWebUrl(url.href)) throw new Failure('Only http and https addresses can be opened.');
  return url.href;
}

/** Runs `go`, which leaves the tab's page. If the page warns of unsaved work, the user is asked first. */
export async function leaving(kit: Kit, step: Step, tab: TaskTab, go: () => Promise<Outcome>): Promise<Outcome> {
  await unlessAborted(step.signal, kit.workspace.happenings.holds.decided());
  const links = [...tab.links];
  const prepare = (force: boolean) =>
    Promise.all(links.map((link) => within(LEAVING_PATIENCE_MS, link.call('leave', { force }).catch(ignore))));
  const answers = await prepare(false);
  const objector = links.find((_, index) => answers[index]?.warns);
  step.signal.throwIfAborted();
  if (!objector) return go();
  return step.perform(() => ({
    intent: { kind: 'dialog', url: pageOf(objector), dialog: 'beforeunload', text: UNSAVED_WORK },
    run: () => prepare(true).then(go),
  }));
}

/** Runs `start`, which sets the current tab loading, and reports the page that comes. */
export async function travel(
  kit: Kit,
  step: Step,
  start: () => Promise<unknown>,
  lines: string[] = [],
): Promise<Outcome> {
  const { tab, happenings } = kit.workspace;
  const settling = new Settling(tab, happenings.holds);
  const record = happenings.begin(step.call, step.approved);
  try {
    await start();
    if (!(await settling.started(START_PATIENCE_MS))) {
      throw new Failure('The tab did not go there: its history ends here, or its page is stuck. Navigate to a URL.');
    }
    await unlessAborted(step.signal, settling.wait());
  } finally {
    happenings.end(record);
  }
  const refusals = record.refused.map(({ shown }) => describeRefusal(shown));
  const outcome = await reportAftermath(kit, { lines: [...lines, ...refusals], load: settling.load, afresh: true });
  return { ...outcome, navigated: true };
}
