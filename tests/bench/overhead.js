// What Errand costs a page: during a run, and while none is active.
import { VIEWPORT, withRun } from './errand.js';
import { median, repeat } from './numbers.js';
import { amountRow, milliseconds, ratioRow } from './report.js';

const SAMPLES = 9;

export async function overhead({ errand, site }) {
  const url = site.url('/busy');
  // In turns, so that a change in the machine's load falls on both.
  const samples = await repeat(SAMPLES, async () => ({
    during: await withRun(errand, url, ({ page }) => timePage(page)),
    alone: await withPage(errand, url, timePage),
  }));
  const row = (measure, figure) => {
    const [during, alone] = ['during', 'alone'].map((when) => median(samples.map((sample) => sample[when][figure])));
    return ratioRow(measure, during, 'with no run', alone, milliseconds, 1.05);
  };
  const scripts = await withRun(errand, site.url('/quiet'), async (run) => {
    await run.finish();
    await run.idle();
    await run.page.reload();
    return extensionScriptsIn(run.page);
  });
  return [
    row("A page's own load during a run", 'load'),
    row("A page's own scrolling during a run", 'scroll'),
    amountRow('Scripts in a page that loads while no run is active', scripts.length, String, 0),
  ];
}

async function withPage(errand, url, work) {
  const { page } = await errand.open('about:blank');
  try {
    await page.setViewport(VIEWPORT);
    await page.goto(url);
    return await work(page);
  } finally {
    await page.close();
  }
}

async function timePage(page) {
  await page.evaluate('loaded');
  await page.reload();
  return { load: await page.evaluate('loaded'), scroll: await page.evaluate('scrollThrough()') };
}

async function extensionScriptsIn(page) {
  const session = await page.createCDPSession();
  const contexts = new Set();
  const scripts = [];
  session.on('Runtime.executionContextCreated', ({ context }) => contexts.add(context.id));
  session.on('Debugger.scriptParsed', (script) => scripts.push(script));
  await session.send('Runtime.enable');
  await session.send('Debugger.enable');
  return scripts.filter(
    ({ url, executionContextId }) => url.startsWith('chrome-extension:') && contexts.has(executionContextId),
  );
}
