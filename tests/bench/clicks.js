// The time of a step: against a peer, on a large page, and in Firefox.
import { startErrand, timeCall, timeTurns, withRun } from './errand.js';
import { median, repeat, timed } from './numbers.js';
import { withPlaywrightMcp } from './peers.js';
import { milliseconds, ratioRow } from './report.js';

const STEPS = 20;

const timeClick = (errand, url) =>
  withRun(errand, url, async (run) => {
    const times = await timeTurns(errand, ['click', { ref: run.ref('button', 'Count') }], STEPS);
    if ((await run.page.evaluate('clicks')) !== STEPS + 1) throw new Error('The page missed some clicks.');
    return median(times);
  });

export async function click({ errand, site, executable }) {
  const url = site.url('/quiet');
  const ours = await timeClick(errand, url);
  const theirs = await withPlaywrightMcp(executable, async (call) => {
    await call('browser_navigate', { url });
    const [, target] = (await call('browser_snapshot', {})).match(/button "Count".*?\[ref=(\w+)\]/);
    return repeat(STEPS, async () => (await timed(() => call('browser_click', { element: 'Count', target }))).ms);
  });
  const small = await timeClick(errand, site.url('/10000-nodes'));
  const large = await timeClick(errand, site.url('/100000-nodes'));
  return [
    ratioRow('A click on a quiet page', ours, 'Playwright MCP', median(theirs), milliseconds, 0.06),
    ratioRow('A click on a page of 100,000 nodes', large, '10,000 nodes', small, milliseconds, 2),
  ];
}

export async function firefox({ errand, site }) {
  const url = site.url('/quiet');
  const timeView = (browser) =>
    withRun(browser, url, async (run) =>
      median(
        await repeat(STEPS, async () => {
          await run.call('click', { ref: run.ref('button', 'Count') });
          return (await timeCall(run, 'read_page', {})).ms;
        }),
      ),
    );
  const other = await startErrand('firefox');
  try {
    return [
      ratioRow(
        'A click in Firefox',
        await timeClick(other, url),
        'Chromium',
        await timeClick(errand, url),
        milliseconds,
        1.5,
      ),
      ratioRow('A view in Firefox', await timeView(other), 'Chromium', await timeView(errand), milliseconds, 1.5),
    ];
  } finally {
    await other.engine.close();
  }
}
