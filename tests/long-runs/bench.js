// Measures a 300-step task, four delegates and a 200-row batch, as ratios within one run, and exits 1 if a target is missed.
import { median } from '../bench/numbers.js';
import { approveToEnd, example, INN, play } from '../e2e/routines/inn.js';
import { BROWSERS, startBrowser } from '../support/browsers.js';
import { Errand } from '../support/errand.js';
import { setup } from '../support/prepare.js';
import { delegateReading, pressOften } from './tasks.js';

const [EARLY, LATE] = [30, 300];
const WINDOW = 16_000;
/** Time is the median of this many steps, around the early one and up to the late one. */
const SPAN = 30;
const REPLY_MS = 2000;
const FLAT = 1.25;
const [FEW_ROWS, MANY_ROWS] = [20, 200];
const DELEGATES_SHARE = 0.4;

/** The worker's JavaScript heap after a collection. Firefox's driver has no way to collect or to measure one. */
async function heapMegabytes({ browser }) {
  const session = await browser
    .targets()
    .find((target) => target.type() === 'service_worker')
    .createCDPSession();
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return usedSize / 1e6;
}

function ratioRow(measure, before, after, most) {
  const ratio = after / before;
  const figure = `${before.toFixed(1)} to ${after.toFixed(1)}: ${ratio.toFixed(2)}`;
  return { measure, figure, target: `at most ${most}`, met: ratio <= most };
}

async function longTask(errand) {
  const heap = new Map();
  async function onStep(step) {
    if (errand.name === 'chromium' && [EARLY, LATE].includes(step)) heap.set(step, await heapMegabytes(errand));
  }
  const result = await pressOften(errand, { steps: LATE, contextWindow: WINDOW, onStep });
  const replies = result.run.eventsOf('reply');
  const times = replies.slice(1).map(({ at }, index) => at - replies[index].at);
  const [early, late] = [EARLY + SPAN / 2, LATE].map((end) => median(times.slice(end - SPAN, end)));
  const { presses, largestRequest, brokenPrefixes, compactions } = result;
  return [
    { measure: 'presses that reached the server', figure: presses, target: LATE, met: presses === LATE },
    {
      measure: 'largest request, tokens',
      figure: largestRequest,
      target: `at most ${WINDOW}`,
      met: largestRequest <= WINDOW,
    },
    {
      measure: 'changed prefixes',
      figure: brokenPrefixes,
      target: `${compactions} compactions`,
      met: brokenPrefixes === compactions,
    },
    ratioRow(`ms a step, step ${EARLY} to ${LATE}`, early, late, FLAT),
    ...(heap.size > 0
      ? [ratioRow(`background heap MB, step ${EARLY} to ${LATE}`, heap.get(EARLY), heap.get(LATE), FLAT)]
      : []),
  ];
}

async function delegates(errand) {
  const inTurn = await delegateReading(errand, { atOnce: 1, replyMs: REPLY_MS });
  const together = await delegateReading(errand, { atOnce: 4, replyMs: REPLY_MS });
  return [ratioRow('seconds for four delegates, in turn to at once', inTurn / 1000, together / 1000, DELEGATES_SHARE)];
}

async function batch(errand) {
  const site = await errand.serve(INN);
  async function msPerRow(rows) {
    const csv = `guest,room\n${Array.from({ length: rows }, (_, index) => `G${index},1`).join('\n')}`;
    const run = await play(errand, example('add-guests', site), { csv });
    const { reason, message } = await approveToEnd(run, { count: rows });
    if (reason !== 'finished') throw new Error(message);
    // From the first row's end, which leaves out the wait for its approval.
    const ends = run.eventsOf('reply').filter(({ calls }) => calls[0].name === 'row_done');
    return (ends.at(-1).at - ends[0].at) / (rows - 1);
  }
  const [few, many] = [await msPerRow(FEW_ROWS), await msPerRow(MANY_ROWS)];
  return [ratioRow(`ms a row, a batch of ${FEW_ROWS} to one of ${MANY_ROWS}`, few, many, FLAT)];
}

await setup();
for (const name of BROWSERS) {
  const errand = new Errand(name);
  errand.attach(await startBrowser(name));
  const rows = [];
  try {
    for (const measure of [longTask, delegates, batch]) {
      await errand.setUp();
      rows.push(...(await measure(errand).finally(() => errand.tearDown())));
    }
  } finally {
    await errand.engine.close();
  }
  console.log(name);
  console.table(rows);
  if (rows.some(({ met }) => !met)) process.exitCode = 1;
}
