// Each measure gives rows of the report: `{ measure, errand, against, result, target, met }`.
import { servePracticeSite } from '../../cli/practice-site/server';
import { heapInUse, timeCall, withRun } from './errand.js';
import { median, repeat, sum, tokensIn } from './numbers.js';
import { amountRow, megabytes, milliseconds, ratioRow, tokens } from './report.js';
import { APPLICATION_TASK, PRACTICE_SITE_TASK } from './tasks.js';

const SAMPLES = 3;

export async function view({ errand, peers, site }) {
  const url = site.url('/10000');
  const ours = await repeat(SAMPLES, () => withRun(errand, url, (run) => timeCall(run, 'read_page', {})));
  const theirs = await repeat(SAMPLES, () => peers.withPage(url, (page) => peers.pageAgentSnapshot(page, 'view')));
  const [ourTime, theirTime] = [ours, theirs].map((samples) => median(samples.map(({ ms }) => ms)));
  return [
    ratioRow('View of a 10,000-row table: time', ourTime, 'page-agent', theirTime, milliseconds, 0.02),
    amountRow('View of a 10,000-row table: tokens', tokensIn(ours[0].text), tokens, 1500),
  ];
}

export async function scaling({ errand, site }) {
  async function measureTable(rows) {
    const samples = await repeat(SAMPLES, () =>
      withRun(errand, site.url(`/${rows}`), async (run) => {
        const before = await heapInUse(errand, run.page);
        const { ms, text } = await timeCall(run, 'read_page', { scope: 'page' });
        if (!text.includes('cursor: "')) throw new Error('The table should not fit one part.');
        return { ms, bytes: (await heapInUse(errand, run.page)) - before };
      }),
    );
    return { ms: median(samples.map(({ ms }) => ms)), bytes: median(samples.map(({ bytes }) => bytes)) };
  }
  const small = await measureTable(1000);
  const large = await measureTable(10_000);
  return [
    ratioRow('Whole page, 10,000 rows: time', large.ms, '1,000 rows', small.ms, milliseconds, 12),
    ratioRow('Whole page, 10,000 rows: memory', large.bytes, '1,000 rows', small.bytes, megabytes, 12),
  ];
}

export async function prompt({ errand, site }) {
  const { messages, tools } = await withRun(errand, site.url('/quiet'), (run) => run.request.body, {
    seesImages: true,
  });
  const count = tokensIn(messages[0].content) + tokensIn(JSON.stringify(tools));
  return [amountRow('Prompt and tool definitions', count, tokens, 2200)];
}

export async function task(bench) {
  const stores = await Promise.all([servePracticeSite(), servePracticeSite()]);
  try {
    const application = bench.site.url('/application');
    return [
      await taskRow(bench, 'one-page application', APPLICATION_TASK, [application, application]),
      await taskRow(
        bench,
        'practice site',
        PRACTICE_SITE_TASK,
        stores.map((store) => store.url('/')),
      ),
    ];
  } finally {
    await Promise.all(stores.map((store) => store.close()));
  }
}

async function taskRow({ errand, peers }, where, steps, [ourUrl, theirUrl]) {
  const ours = await withRun(errand, ourUrl, async (run) => {
    const texts = [run.view];
    for (const { role, name, after, value } of steps) {
      const ref = run.ref(role, name, { after });
      const call = value === undefined ? ['click', { ref }] : ['fill', { fields: [{ ref, value }] }];
      texts.push((await timeCall(run, ...call)).text);
    }
    return texts;
  });
  const theirs = await peers.withPage(theirUrl, async (page) => {
    const texts = [(await peers.playwrightSnapshot(page)).text];
    for (const { role, name, after, value } of steps) {
      const scope = after ? page.locator('tr, li').filter({ has: page.getByText(after, { exact: true }) }) : page;
      const control = scope.getByRole(role, { name, exact: true }).first();
      await (value === undefined ? control.click() : control.fill(value));
      await page.waitForLoadState();
      texts.push((await peers.playwrightSnapshot(page)).text);
    }
    return texts;
  });
  const [ourTokens, theirTokens] = [ours, theirs].map((texts) => sum(texts.map(tokensIn)));
  return ratioRow(`Page tokens over a 20-step task: ${where}`, ourTokens, 'Playwright', theirTokens, tokens, 0.2);
}
