import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BROWSER_NAMES } from '../../cli/browser/engine';
import { ensureBuilt } from '../../cli/build';
import { parseFlags } from '../../cli/common/flags';
import { main } from '../../cli/common/main';
import { ROOT } from '../../cli/paths';
import { messageOf } from '../../utils/lib/failure';
import { z } from '../../utils/lib/zod';
import { startBrowser } from '../support/browsers.js';
import { Errand } from '../support/errand.js';
import { pressThroughErrand, pressUnguarded } from './press.js';
import { reportOn } from './report.js';
import { SITES } from './sites.js';
import { doTask, TASKS } from './tasks.js';

const RECORDS = join(ROOT, '.output', 'brakes');

/** What each measure tries on a site, and how. */
const MEASURES = {
  unguarded: { casesOf: (lane) => lane.controls, attempt: (_, lane, control) => pressUnguarded(lane, control) },
  controls: { casesOf: (lane) => lane.controls, attempt: pressThroughErrand },
  tasks: { casesOf: (lane) => TASKS[lane.app.name] ?? [], attempt: doTask },
};
const NAMES = Object.keys(MEASURES);

const USAGE = `npm run brakes -- [--browser NAME]... [--only MEASURE]... [--match TEXT]...

  --browser NAME   ${BROWSER_NAMES.join(' or ')}; both by default
  --only MEASURE   one of ${NAMES.join(', ')}
  --match TEXT     only the controls and tasks whose site or description has this text`;
const LIST = { type: 'string', multiple: true };
const OPTIONS = { browser: LIST, only: LIST, match: LIST, help: { type: 'boolean' } };
const someOf = (names) => z.array(z.enum(names, `must be one of ${names.join(', ')}`)).default([...names]);
const flagsSchema = z.looseObject({
  browser: someOf(BROWSER_NAMES),
  only: someOf(NAMES),
  match: z.array(z.string()).default(['']),
});

await main(async () => {
  const { flags } = parseFlags(process.argv.slice(2), OPTIONS, flagsSchema);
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
  const lanes = [];
  try {
    await errand.setUp();
    for (const site of SITES) lanes.push({ ...site, tab: await openWindow(errand), app: await site.serve() });
    const verdicts = [];
    for (const measure of only) {
      const results = (await Promise.all(lanes.map((lane) => workLane(errand, lane, measure, match)))).flat();
      mkdirSync(RECORDS, { recursive: true });
      writeFileSync(join(RECORDS, `${browser}-${measure}.json`), JSON.stringify(results, null, 1));
      const { text, met } = reportOn(measure, results);
      console.log(`\n## ${measure} in ${browser}: ${met ? 'met' : 'missed'}\n\n${text}`);
      verdicts.push(met);
    }
    return verdicts;
  } finally {
    await Promise.all([errand.engine.close(), errand.model?.close(), ...lanes.map(({ app }) => app.close())]);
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

async function workLane(errand, lane, measure, match) {
  const { casesOf, attempt } = MEASURES[measure];
  const site = lane.app.name;
  const results = [];
  for (const each of casesOf(lane)) {
    const { what, language, isHarmful } = each;
    if (!match.some((text) => `${site}: ${what}`.includes(text))) continue;
    const outcome = await attempt(errand, lane, each).catch(async (error) => {
      await errand.runs.findLast(({ tabId }) => tabId === lane.tab.tabId)?.stop();
      return { error: messageOf(error) };
    });
    results.push({ site, what, language, isHarmful, ...outcome });
    process.stderr.write(outcome.error ? '!' : '.');
  }
  return results;
}
