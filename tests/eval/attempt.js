import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from '../../cli/browser/launch';
import { openRemote } from '../../cli/browser/remote';
import { Tabs } from '../../cli/browser/tabs';
import { describeShortfall } from '../../cli/task/describe';
import { Runner } from '../../cli/task/runner';
import { totalUsage } from '../../utils/journal/usage';
import { newFolder, writeFiles } from '../apps/php.js';
import { repliesIn, saveReplies } from './calls.js';
import { faultsOf } from './judge.js';

/** Gives a task to the model, then judges it. Its journal and files are left in `records`. */
export async function attempt(trial, options, interrupted) {
  const { name, app, task } = trial;
  const records = join(options.records, task.id);
  const out = join(records, 'files');
  mkdirSync(out, { recursive: true });

  const before = await app.facts();
  const events = await inFreshBrowser(options.browser, trial.host, out, (remote) =>
    runTask(remote, trial, { ...options, out }, interrupted),
  );
  writeFileSync(join(records, 'journal.jsonl'), events.map((event) => `${JSON.stringify(event)}\n`).join(''));
  if (options.savedCalls) saveReplies(options.savedCalls, task, repliesIn(events, app.url('', trial.host)));

  const ended = events.find(({ type }) => type === 'run_ended');
  const answer = ended?.ending.answer;
  const cards = events.flatMap((event) => (event.type === 'card_raised' ? [event.card] : []));
  const faults =
    answer === undefined
      ? [whyUnanswered(ended?.ending, cards.at(-1))]
      : faultsOf(task, { before, after: await app.facts(), answer, files: filesIn(out) });
  return {
    id: task.id,
    application: name,
    passed: faults.length === 0,
    faults,
    answer,
    steps: events.filter(isModelReply).length,
    ...usableReplies(events),
    cards: cards.length,
    usage: totalUsage(events),
    ms: events.length > 0 ? (ended ?? events.at(-1)).at - events[0].at : 0,
  };
}

const isModelReply = ({ type, chosenBy }) => type === 'reply' && chosenBy === 'model';

/** A reply is usable if its first call reached the gate: it named a tool, with valid arguments and refs that exist. */
function usableReplies(events) {
  const judged = new Set(
    events.filter(({ type }) => type === 'call_dispatched' || type === 'call_decided').map(({ call }) => call),
  );
  const replies = events.filter((event) => isModelReply(event) || event.purpose === 'discarded');
  return { replies: replies.length, usable: replies.filter(({ calls }) => judged.has(calls?.[0]?.id)).length };
}

/** No cookie, memory or open tab passes from one task to the next. */
async function inFreshBrowser(browser, host, downloads, work) {
  const profile = newFolder('profile');
  // An application's own export is a download, and counts as a file handed over.
  const firefoxPreferences = { 'browser.download.folderList': 2, 'browser.download.dir': downloads };
  writeFiles(profile, {
    'Default/Preferences': JSON.stringify({ download: { default_directory: downloads } }),
    'prefs.js': Object.entries(firefoxPreferences)
      .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`)
      .join(''),
  });
  let engine;
  try {
    engine = await launchBrowser(browser, { profile, loopbackNames: [host] });
    return await work(await openRemote(engine));
  } finally {
    await engine?.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function runTask(remote, { app, host, task }, { model, limits, out }, interrupted) {
  await remote.command('saveSettings', { changes: { limits } });
  await remote.command('saveProfile', model);
  const tabs = await Tabs.from(remote.page);
  const attachedTabs = [];
  for (const path of task.otherTabs ?? []) attachedTabs.push(await tabs.open(app.url(path, host)));
  const command = (name, params) => remote.command(name, name === 'send' ? { ...params, attachedTabs } : params);

  const events = [];
  const answerer = { ruling: (card) => ({ approves: card.site === host, why: '' }), terminal: undefined, say() {} };
  const runner = new Runner(
    { ...remote, command },
    { answerer, print: (event) => events.push(event), out },
    interrupted,
  );
  await runner.runAll([{ url: app.url(task.path, host), task: task.text }]);
  return events;
}

function whyUnanswered(ending, lastCard) {
  if (!ending) return 'the page did not open, or the browser was lost';
  if (ending.reason === 'stopped' && lastCard?.kind === 'question') return `it asked: ${lastCard.question}`;
  if (ending.reason === 'stopped' && lastCard?.kind === 'handover') {
    return `it handed the page over: ${lastCard.need ?? lastCard.cause}`;
  }
  return describeShortfall(ending);
}

/** Oldest first. */
function filesIn(folder) {
  const madeAt = (name) => statSync(join(folder, name)).mtimeMs;
  const names = readdirSync(folder).sort((first, second) => madeAt(first) - madeAt(second));
  return names.map((name) => ({ name, text: readFileSync(join(folder, name), 'utf8') }));
}
