// Collects 1,000 and 10,000 rows from three kinds of list, and exits 1 if a cost grows faster than it may.
import { countTokens } from 'gpt-tokenizer';
import { bytesOf, refOf, times } from '../e2e/data/helpers.js';
import { BROWSERS, startBrowser } from '../support/browsers.js';
import { Errand } from '../support/errand.js';
import { setup } from '../support/prepare.js';

const [FEW, MANY] = [1000, 10_000];
const PAGE_SIZE = 250;
const SAMPLE_MS = 100;
/** Larger numbers take a few more tokens to write. */
const MOST_RATIOS = { ms: MANY / FEW, megabytes: MANY / FEW, tokens: 1.02 };

const cellsOf = (n) => [`R${n}`, `Customer ${n % 97}`, 'Oslo', String((n * 7919) % 1000), 'Paid'];
const HEADER = ['Id', 'Customer', 'City', 'Total', 'Status'];
const table = (first, count) =>
  `<table><thead><tr><th>${HEADER.join('<th>')}</thead>${times(count, (n) => `<tr><td>${cellsOf(first + n).join('<td>')}`).join('')}</table>`;

const LISTS = {
  'one table': (rows) => table(0, rows),
  pages: (rows) => ({
    '/': ({ query }) => {
      const next = Number(query.from ?? 0) + PAGE_SIZE;
      return table(next - PAGE_SIZE, PAGE_SIZE) + (next < rows ? `<a href="?from=${next}">Next</a>` : '');
    },
  }),
  'drawn in view': (rows) => `<div id=box role=grid aria-rowcount=${rows + 1} style="height:500px;overflow:auto">
    <div role=row aria-rowindex=1>${HEADER.map((name) => `<span role=columnheader>${name}</span>`).join(' ')}</div>
    <div id=inner style="position:relative;height:${rows * 20}px"></div></div><script>const cellsOf = ${cellsOf};
    (box.onscroll = () => { const first = Math.max(0, Math.floor(box.scrollTop / 20) - 2); let html = '';
      for (let n = first; n < Math.min(${rows}, first + 40); n++) html += '<div role=row aria-rowindex=' + (n + 2) +
        ' style="position:absolute;top:' + n * 20 + 'px"><span role=gridcell>' + cellsOf(n).join('</span> <span role=gridcell>') + '</span></div>';
      inner.innerHTML = html; })()</script>`,
};

/** The most that the background's and the page's heaps grew by during `work`. Firefox's driver cannot tell. */
async function peakMegabytes(errand, page, work) {
  if (errand.name !== 'chromium') return void (await work());
  const background = errand.browser.targets().find((target) => target.type() === 'service_worker');
  const sessions = await Promise.all([background, page].map((target) => target.createCDPSession()));
  const ask = (method) => Promise.all(sessions.map((session) => session.send(method)));
  const used = async () => (await ask('Runtime.getHeapUsage')).reduce((sum, { usedSize }) => sum + usedSize, 0);
  await ask('HeapProfiler.collectGarbage');
  const samples = [await used()];
  const timer = setInterval(
    () =>
      used().then(
        (bytes) => samples.push(bytes),
        () => {},
      ),
    SAMPLE_MS,
  );
  await work().finally(() => clearInterval(timer));
  samples.push(await used());
  await Promise.all(sessions.map((session) => session.detach()));
  return (Math.max(...samples) - samples[0]) / 1e6;
}

async function measure(errand, kind, rows) {
  const run = await errand.start((await errand.serve(LISTS[kind](rows))).url(), { task: 'Save the list.' });
  const args = {
    name: 'all.json',
    ref: await refOf(run, 'R2'),
    next: kind === 'pages' ? await refOf(run, 'Next') : undefined,
  };
  const { id } = run.eventsOf('reply').at(-1).calls[0];
  const megabytes = await peakMegabytes(errand, run.page, async () => {
    // The harness would give up waiting for a long call.
    run.call('collect', args).catch(() => {});
    await run.conversation.until(() => run.eventsOf('call_result').at(-1).call !== id);
  });
  await run.settle();
  const saved = JSON.parse(await bytesOf(errand, run, args.name)).map(Object.values);
  if (JSON.stringify(saved) !== JSON.stringify(times(rows, cellsOf))) throw new Error(`Wrong rows from ${kind}.`);
  const ms = run.eventsOf('call_result').at(-1).at - run.eventsOf('reply').at(-1).at;
  return { ms, megabytes, tokens: countTokens(JSON.stringify(run.request.body)) };
}

await setup();
for (const name of BROWSERS) {
  const errand = new Errand(name);
  errand.attach(await startBrowser(name));
  const results = [];
  try {
    for (const list of Object.keys(LISTS)) {
      const costs = [];
      for (const rows of [FEW, MANY]) {
        await errand.setUp();
        costs.push(await measure(errand, list, rows).finally(() => errand.tearDown()));
      }
      for (const [cost, most] of Object.entries(MOST_RATIOS)) {
        const [few, many] = costs.map((each) => each[cost]);
        if (few === undefined) continue;
        const [before, after, ratio] = [few, many, many / few].map((number) => Number(number.toFixed(2)));
        results.push({ list, cost, [`${FEW} rows`]: before, [`${MANY} rows`]: after, ratio, met: ratio <= most });
      }
    }
  } finally {
    await errand.engine.close();
  }
  console.log(name);
  console.table(results);
  if (results.some(({ met }) => !met)) process.exitCode = 1;
}
