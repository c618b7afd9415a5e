// `npm run data-tasks`: gives a model the tasks of tasks.js through `npm run task`, and exits 1 if it misses one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../../cli/paths';
import { servePages } from '../support/pages.js';
import { TASKS } from './tasks.js';

const MOST_REPLIES = 6;
const USAGE = `npm run data-tasks -- --base-url URL --model NAME [--browser chromium|firefox] [${Object.keys(TASKS).join('] [')}]`;
const FLAGS = { 'base-url': { type: 'string' }, model: { type: 'string' }, browser: { type: 'string' } };

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** Only a terminal can give a counted approval, so util-linux's `script` makes one. Every card is approved. */
async function runTask(args, count, journal) {
  const command = `npm run -s task -- --json ${args.map(quoted).join(' ')} > ${quoted(journal)}`;
  const child = spawn('script', ['-qec', command, '/dev/null'], { cwd: ROOT, stdio: ['pipe', 'pipe', 'inherit'] });
  let shown = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    process.stderr.write(text);
    shown += text;
    if (!/(\[y\/N\]|stops the task\):) $/.test(shown)) return;
    const yes = count && shown.includes('approves that many') ? count : 'y';
    child.stdin.write(`${shown.endsWith('Approve? [y/N] ') ? yes : ''}\n`);
    shown = '';
  });
  await once(child, 'close');
  const lines = (await readFile(journal, 'utf8')).split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

async function attempt(name, flags) {
  const { task, routes, files = {}, count, isRight } = await TASKS[name]();
  const folder = await mkdtemp(join(tmpdir(), 'errand-data-'));
  const site = await servePages(routes);
  try {
    for (const [file, bytes] of Object.entries(files)) await writeFile(join(folder, file), bytes);
    const attached = Object.keys(files).flatMap((file) => ['--attach', join(folder, file)]);
    const args = [...flags, ...attached, '--out', join(folder, 'out'), '--url', site.url(), task];
    const events = await runTask(args, count, join(folder, 'journal.jsonl'));
    const replies = events.filter(({ type, chosenBy }) => type === 'reply' && chosenBy === 'model').length;
    const cards = events.flatMap(({ type, card }) => (type === 'card_raised' ? card : []));
    const answer = events.findLast(({ type }) => type === 'run_ended')?.ending.answer ?? '';
    const right = Boolean(isRight({ answer, site, cards }));
    return { task: name, right, replies, cards: cards.length, met: right && replies <= MOST_REPLIES };
  } finally {
    await Promise.all([site.close(), rm(folder, { recursive: true })]);
  }
}

const { values, positionals } = parseArgs({ options: FLAGS, allowPositionals: true });
if (!values['base-url'] || !values.model || positionals.some((name) => !Object.hasOwn(TASKS, name))) {
  console.error(USAGE);
  process.exit(2);
}
const flags = Object.entries(values).flatMap(([flag, value]) => [`--${flag}`, value]);
const results = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(TASKS)) results.push(await attempt(name, flags));
console.table(results);
if (results.some(({ met }) => !met)) process.exitCode = 1;
