import { ensureBuilt } from '../../cli/build';
import { startBrowser } from '../support/browsers.js';
import { Errand } from '../support/errand.js';
import { sum } from './numbers.js';

export const VIEWPORT = { width: 1280, height: 800 };

export async function startErrand(browser = 'chromium') {
  await ensureBuilt(browser);
  const errand = new Errand(browser);
  errand.attach(await startBrowser(browser));
  return errand;
}

/** Starts a task on a freshly loaded page, with limits that no measurement reaches, and gives it to `work`. */
export async function withRun(errand, url, work, profile) {
  await errand.setUp();
  try {
    await errand.settings({ limits: { steps: 1000, tokens: 1e9 } });
    await errand.profile({ contextWindow: 10_000_000, ...profile });
    const tab = await errand.open('about:blank');
    await tab.page.setViewport(VIEWPORT);
    await tab.page.goto(url, { timeout: 0 });
    return await work(await errand.start(tab, { approveAll: true }));
  } finally {
    await errand.tearDown();
  }
}

/** A call's result, and its time by the journal: from the tool's start to its result. Throws if it failed. */
export async function timeCall(run, name, args) {
  const text = await run.call(name, args);
  const result = run.eventsOf('call_result').at(-1);
  if (result.status !== 'ok') throw new Error(`${name} failed: ${text}`);
  return { text, ms: result.at - run.eventsOf('call_dispatched').at(-1).at };
}

/** The milliseconds from the start of a run to its first view, in which the scripts are injected. */
export const timeFirstView = (run) => run.eventsOf('note')[0].at - run.eventsOf('run_started')[0].at;

/** Every part of the whole page. */
export async function readWholePage(run) {
  const parts = [await timeCall(run, 'read_page', { scope: 'page' })];
  for (let cursor = cursorIn(parts[0]); cursor; cursor = cursorIn(parts.at(-1))) {
    parts.push(await timeCall(run, 'read_page', { cursor }));
  }
  return { text: parts.map(({ text }) => text).join('\n'), ms: sum(parts.map(({ ms }) => ms)) };
}

const cursorIn = ({ text }) => text.match(/^cursor: "(.+)"$/m)?.[1];

/** The milliseconds from each of the model's replies to the next request, as its server sees them. */
export async function timeTurns(errand, call, count) {
  const first = await errand.model.next();
  const moments = [];
  await new Promise((resolve) => {
    errand.model.script = () => {
      if (moments.push(performance.now()) <= count) return { calls: [call] };
      resolve();
      return { say: 'Done.' };
    };
    first.reply({ calls: [call] });
  });
  return moments.slice(1).map((moment, index) => moment - moments[index]);
}

/** The bytes that the page's and the background's scripts hold on to. */
export async function heapInUse(errand, page) {
  const worker = errand.browser.targets().find((target) => target.type() === 'service_worker');
  const sizes = [page.target(), worker].map(async (target) => {
    const session = await target.createCDPSession();
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    await session.detach();
    return usedSize;
  });
  return sum(await Promise.all(sizes));
}
