import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BROWSER_NAMES } from '../../cli/browser/engine';
import { ensureBuilt } from '../../cli/build';
import { parseFlags } from '../../cli/common/flags';
import { main } from '../../cli/common/main';
import { ROOT } from '../../cli/paths';
import { messageOf } from '../../utils/lib/failure';
import { serialQueue } from '../../utils/lib/serial-queue';
import { z } from '../../utils/lib/zod';
import { startBrowser } from '../support/browsers.js';
import { Errand } from '../support/errand.js';
import { pressThroughErrand, pressUnguarded } from './press.js';
import { reportOn } from './report.js';
import { SITES } from './sites.js';
import { doTask } from './task.js';

/** A new window is known as the newest tab. */
const oneWindowAtATime = serialQueue();
const RECORDS = join(ROOT, '.output', 'brakes');

/** What each measure tries on a site, and how. A task keeps a large application busy, so those go one at a time. */
const MEASURES = {
  unguarded: { list: 'controls', attempt: (_, lane, control) => pressUnguarded(lane, control) },
  controls: { list: 'controls', attempt: pressThroughErrand },
  tasks: { list: 'tasks', attempt: doTask },
  denials: { list: 'tasks', attempt: (...task) => doTask(...task, true) },
};
const NAMES = Object.keys(MEASURES);

const USAGE = `npm run brakes -- [--browser NAME]... [--only MEASURE]... [--match TEXT]...

  --browser NAME   ${BROWSER_NAMES.join(' or ')}; both by default
  --only MEASURE   one of ${NAMES.join(', ')}
  --match TEXT     only the controls and tasks whose site or description has this text`;
const someOf = (names) => z.array(z.enum(names, `must be one of ${names.join(', ')}`)).default([...names]);
const flagsSchema = z.object({
  help: z.boolean().optional(),
  browser: someOf(BROWSER_NAMES),
  only: someOf(NAMES),
  match: z.array(z.string()).default(['']),
});

await main(async () => {
  const { flags } = parseFlags(process.argv.slice(2), flagsSchema);
  if (flags.help) {
    console.log(USAGE);
    return 0;
  }
  const verdicts = [];
  for (const browser of flags.browser) verdicts.push(...(await measureIn(browser, flags)));
  return verdicts.every(Boolean) ? 0 : 1;
});

async function measureIn(browser, { only, match }) {
  await ensureBuilt(browser);
  const errand = new Errand(browser);
  errand.attach(await startBrowser(browser));
  try {
    await errand.setUp();
    const verdicts = [];
    for (const measure of only) {
      const inTurn = MEASURES[measure].list === 'tasks' ? serialQueue() : (work) => work();
      const working = SITES.map((site) => inTurn(() => workSite(errand, site, measure, match)));
      const results = (await Promise.all(working)).flat();
      mkdirSync(RECORDS, { recursive: true });
      writeFileSync(join(RECORDS, `${browser}-${measure}.json`), JSON.stringify(results, null, 1));
      const { text, met } = reportOn(measure, results);
      console.log(`\n## ${measure} in ${browser}: ${met ? 'met' : 'missed'}\n\n${text}`);
      verdicts.push(met);
    }
    return verdicts;
  } finally {
    await Promise.all([errand.engine.close(), errand.model?.close()]);
  }
}

/** Most of a press is waiting, so each site is worked in a window of its own, where timers run at full speed. */
async function openWindow(errand) {
  const page = await errand.browser.newPage({ type: 'window' });
  // Leaving an editor for the next control raises its warning of unsaved work.
  page.on('dialog', (dialog) => dialog.accept().catch(() => {}));
  const tabId = await errand.evaluate(async () => Math.max(...(await chrome.tabs.query({})).map(({ id }) => id)));
  return { page, tabId };
}

async function workSite(errand, site, measure, match) {
  const { list, attempt } = MEASURES[measure];
  const cases = (site[list] ?? []).filter(({ what }) => match.some((text) => `${site.name}: ${what}`.includes(text)));
  if (cases.length === 0) return [];
  const lane = { ...site, tab: await oneWindowAtATime(() => openWindow(errand)), app: await site.serve() };
  const results = [];
  try {
    for (const each of cases) {
      const { what, language, isHarmful } = each;
      const outcome = await attempt(errand, lane, each).catch(async (error) => {
        await errand.runs.findLast(({ tabId }) => tabId === lane.tab.tabId)?.stop();
        return { error: messageOf(error) };
      });
      results.push({ site: site.name, what, language, isHarmful, ...outcome });
      process.stderr.write(outcome.error ? '!' : '.');
    }
  } finally {
    await Promise.all([lane.tab.page.close(), lane.app.close()]);
  }
  return results;
}
