// Plays again what a model did on real applications, once through Errand and once through Playwright MCP.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { markdownTable, milliseconds, ratioRow, reportOf, tokens } from './report.js';

const SAVED = join(import.meta.dirname, 'saved-calls');
const tasks = readdirSync(join(SAVED, 'playwright')).map((file) => basename(file, '.json'));

/** Each task's result, then `{ total }`. */
function replay(agent, ...flags) {
  const command = [...process.execArgv, join(import.meta.dirname, '../eval/run.js')];
  const choice = ['--json', '--only', tasks.join(), '--replay', join(SAVED, agent), ...flags];
  const { stdout } = spawnSync(process.execPath, [...command, ...choice], { stdio: ['ignore', 'pipe', 'inherit'] });
  return String(stdout)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const summaryOf = ({ passed, steps, usage }) =>
  `${passed ? 'passed' : 'failed'}, ${steps} replies, ${tokens(usage.input)}`;

const [ours, theirs] = [replay('errand'), replay('playwright', '--playwright')];
const [ourTotal, theirTotal] = [ours, theirs].map((results) => results.pop().total);
const row = (measure, pick, ...rest) => ratioRow(measure, pick(ourTotal), 'Playwright MCP', pick(theirTotal), ...rest);

console.log(
  markdownTable(
    ours.map((own, index) => ({ Task: own.id, Errand: summaryOf(own), 'Playwright MCP': summaryOf(theirs[index]) })),
  ),
);
console.log();
console.log(
  reportOf([
    {
      ...row('Tasks passed', ({ passed }) => passed, String),
      target: 'no fewer',
      met: ourTotal.passed >= theirTotal.passed,
    },
    row('Replies', ({ steps }) => steps, String, 0.6),
    row('Input tokens', ({ usage }) => usage.input, tokens, 0.15),
    row("Time, without the model's own", ({ ms }) => ms, milliseconds),
  ]),
);
