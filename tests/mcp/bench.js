// `npm run bench mcp`: the same five tasks through Errand's MCP server and through Playwright's.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { obtainBrowser } from '../../cli/browser/obtain';
import { ensureBuilt } from '../../cli/build';
import { main } from '../../cli/common/main';
import { inProject } from '../../cli/project.js';
import { median, repeat, sum } from '../bench/numbers.js';
import { markdownTable, milliseconds, ratioRow, reportOf, tokens } from '../bench/report.js';
import { requireNpmPackages } from '../support/packages.js';
import { servePages } from '../support/pages.js';
import { AtErrand, AtPlaywright } from './bench-agents.js';
import { TASKS } from './bench-tasks.js';

const ROUNDS = 3;
const PEER = 'Playwright MCP';

await main(async () => {
  requireNpmPackages(inProject('tests/bench'));
  await ensureBuilt('chromium');
  const load = loadavg()[0].toFixed(1);
  const executable = await obtainBrowser('chromium');
  const folder = mkdtempSync(join(tmpdir(), 'errand-bench-'));
  const blank = await servePages('<p>Ready</p>');
  const agents = [];
  try {
    for (const kind of [AtErrand, AtPlaywright]) agents.push(await kind.start(folder, blank.url(), executable));
    const results = [];
    for (const task of TASKS) {
      console.error(`Measuring: ${task.title}`);
      const rounds = await measure(task, agents);
      results.push(agents.map((_, index) => medianOf(rounds.map((round) => round[index]))));
    }
    console.log(`\n${cpus().length} cores (${cpus()[0].model.trim()}), load ${load} at the start.\n`);
    console.log(report(agents, results));
    return 0;
  } finally {
    await Promise.all([blank.close(), ...agents.map(({ agent }) => agent.close())]);
    rmSync(folder, { recursive: true });
  }
});

/** Each agent does the task in turn, from the same data. A first round fills the caches, and does not count. */
async function measure({ title, serve, path, steps, isDone = () => true }, agents) {
  const app = await serve();
  async function attempt(index) {
    await app.reset?.();
    const writesBefore = app.writes?.length;
    const taken = await agents[index].perform(app.url(path), steps);
    if (!isDone(app, app.writes?.slice(writesBefore))) throw new Error(`"${title}" was not done.`);
    return taken;
  }
  try {
    return (await repeat(1 + ROUNDS, () => repeat(agents.length, attempt))).slice(1);
  } finally {
    await app.close();
  }
}

function medianOf(samples) {
  return Object.fromEntries(Object.keys(samples[0]).map((key) => [key, median(samples.map((sample) => sample[key]))]));
}

function report(agents, results) {
  const total = (key) => agents.map((_, index) => sum(results.map((pair) => pair[index][key])));
  const lists = agents.map(({ listTokens }) => listTokens);
  const withLists = (times) => total('tokens').map((count, index) => count + times * lists[index]);
  const row = (title, [ours, theirs], format, most) => ratioRow(title, ours, PEER, theirs, format, most);
  const cell = ({ calls, tokens: count, ms }) => `${calls} calls, ${tokens(count)}, ${milliseconds(ms)}`;
  const byTask = results.map(([ours, theirs], index) => ({
    Task: TASKS[index].title,
    Errand: cell(ours),
    [PEER]: cell(theirs),
  }));
  return `${reportOf([
    row('Five tasks in one session: tool list, calls and results', withLists(1), tokens, 0.25),
    row('The same with a tool list for each task', withLists(TASKS.length), tokens),
    row('The tool list alone', lists, tokens),
    row('Time in tool calls', total('ms'), milliseconds, 0.25),
  ])}\n\n${markdownTable(byTask)}`;
}
