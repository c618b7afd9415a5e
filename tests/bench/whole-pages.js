import { timeBareReads } from './bare-reads.js';
import { readWholePage, withRun } from './errand.js';
import { groundTruthOf, lostTexts, missedControls } from './ground-truth.js';
import { median, repeat, sum, tokensIn } from './numbers.js';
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
    0.5,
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
    {
      ...amountRow('Whole-page tokens, median', overFloor('ours'), times, 1.25),
      against: `page-agent: ${overFloor('pageAgent').toFixed(2)}; Playwright: ${overFloor('playwright').toFixed(2)}`,
    },
    {
      measure: 'Named controls listed',
      errand: `${coverage.toFixed(1)}%`,
      target: 'at least 99%',
      met: coverage >= 99,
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
    const ours = await withRun(errand, url, readWholePage);
    const bareMs = await timeBareReads(errand, url);
    return peers.withPage(url, async (page) => {
      await peers.pageAgentSnapshot(page, 'view');
      const pageAgent = await peers.pageAgentSnapshot(page, 'page');
      return { ours, bareMs, pageAgent, playwright: await peers.playwrightSnapshot(page) };
    });
  });
  const of = (reader) => ({ text: samples[0][reader].text, ms: median(samples.map((sample) => sample[reader].ms)) });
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
