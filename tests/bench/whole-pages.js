import { timeBareReads } from './bare-reads.js';
import { readWholePage, timeFirstView, withRun } from './errand.js';
import { groundTruthOf, lostTexts, missedControls } from './ground-truth.js';
import { median, repeat, sum, timed, tokensIn } from './numbers.js';
import { amountRow, markdownTable, milliseconds, ratioRow, tokens } from './report.js';

const SAMPLES = 3;

export async function pages(bench) {
  const results = [];
  for (const name of bench.pageNames) results.push(await measurePage(bench, name));
  console.error(markdownTable(results.map(detailsOf)));

  const middle = (pick) => median(results.map(pick));
  const total = (pick) => sum(results.map(pick));
  const coverage = 100 * (1 - total(({ missed }) => missed.length) / total(({ truth }) => truth.controls.length));
  const overFloor = (reader) => middle((result) => tokensIn(result[reader].text) / result.truth.floor);
  const times = (ratio) => `${ratio.toFixed(2)} × the floor`;
  const [ours, pageAgent, playwright] = ['ours', 'pageAgent', 'playwright'].map((reader) =>
    middle((result) => result[reader].ms),
  );
  const timeRow = ratioRow(
    `Whole-page snapshot time, median of ${results.length} pages`,
    ours,
    'page-agent',
    pageAgent,
    milliseconds,
    0.8,
  );
  return [
    { ...timeRow, against: `${timeRow.against}; Playwright: ${milliseconds(playwright)}` },
    ratioRow(
      "The browser's answers alone, in a bare loop",
      middle(({ bareMs }) => bareMs),
      'page-agent',
      pageAgent,
      milliseconds,
    ),
    ratioRow(
      'The first view of a page, injection included',
      middle(({ ours }) => ours.firstMs),
      'page-agent',
      middle(({ pageAgent }) => pageAgent.firstMs),
      milliseconds,
      1,
    ),
    {
      ...amountRow('Whole-page tokens, median', overFloor('ours'), times, 1.15),
      against: `page-agent: ${overFloor('pageAgent').toFixed(2)}; Playwright: ${overFloor('playwright').toFixed(2)}`,
    },
    {
      measure: "The floor with each control's role and quotes",
      errand: times(middle(({ truth }) => truth.withRoles / truth.floor)),
    },
    {
      measure: 'Named controls listed',
      errand: `${coverage.toFixed(1)}%`,
      target: 'at least 99.5%',
      met: coverage >= 99.5,
    },
    {
      ...amountRow(
        'Visible texts lost',
        total(({ lost }) => lost.length),
        String,
        0,
      ),
      against: `of ${total(({ truth }) => truth.texts.length).toLocaleString('en')}`,
    },
  ];
}

/** Each sample is a fresh load, whose view is read once before the whole page is timed. */
async function measurePage({ errand, peers, site, verbose }, name) {
  const url = site.url(`/saved/${encodeURIComponent(name)}`);
  const samples = await repeat(SAMPLES, async () => {
    const ours = await withRun(errand, url, async (run) => ({
      firstMs: timeFirstView(run),
      ...(await readWholePage(run)),
    }));
    const bareMs = await timeBareReads(errand, url);
    return peers.withPage(url, async (page) => {
      const firstMs = (await timed(() => peers.pageAgentSnapshot(page, 'view'))).ms;
      const pageAgent = { firstMs, ...(await peers.pageAgentSnapshot(page, 'page')) };
      return { ours, bareMs, pageAgent, playwright: await peers.playwrightSnapshot(page) };
    });
  });
  const of = (reader) => {
    const [ms, firstMs] = ['ms', 'firstMs'].map((time) => median(samples.map((sample) => sample[reader][time])));
    return { text: samples[0][reader].text, ms, firstMs };
  };
  const ours = of('ours');
  const truth = await peers.withPage(url, groundTruthOf);
  const [missed, lost] = [missedControls(truth, ours.text), lostTexts(truth, ours.text)];
  if (verbose) console.error(name, { missed, lost });
  const bareMs = median(samples.map((sample) => sample.bareMs));
  return { name, truth, missed, lost, ours, bareMs, pageAgent: of('pageAgent'), playwright: of('playwright') };
}

const detailsOf = ({ name, truth, missed, lost, ours, pageAgent, playwright }) => ({
  Page: name,
  Errand: milliseconds(ours.ms),
  'page-agent': milliseconds(pageAgent.ms),
  Playwright: milliseconds(playwright.ms),
  Floor: tokens(truth.floor),
  'Errand over floor': (tokensIn(ours.text) / truth.floor).toFixed(2),
  'Controls missed': `${missed.length} of ${truth.controls.length}`,
  'Texts lost': `${lost.length} of ${truth.texts.length}`,
});
