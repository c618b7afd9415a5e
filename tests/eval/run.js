// `npm run eval`
import { join } from 'node:path';
import { ensureBuilt } from '../../cli/build';
import { main } from '../../cli/common/main';
import { chooseModel } from '../../cli/common/model-choice';
import { printableJson } from '../../cli/common/printable';
import { ROOT } from '../../cli/paths';
import { serveTrainedModel } from '../llama/trained-model.js';
import { serveModel } from '../support/model.js';
import { attempt } from './attempt.js';
import { loadReplies, replayOf } from './calls.js';
import { readFlags, USAGE } from './flags.js';
import { reachModel } from './forwarder.js';
import { flawsInCheck } from './prove.js';
import { HEADING, rowOf, totalOf, totalRowOf } from './report.js';
import { eachTask, selectSuites } from './suites.js';

await main(async (interrupted) => {
  const flags = readFlags(process.argv.slice(2));
  if (flags.help) {
    console.log(USAGE);
    return 0;
  }
  const suites = selectSuites(flags.only);
  const print = (value, text) => console.log(flags.json ? printableJson(value) : text);
  if (flags.list) return list(suites, print);
  if (flags.prove) return prove(suites, print, interrupted);
  const served = await serveOwnModel(flags, suites);
  const choice = served?.choice ?? { provider: flags.provider, baseUrl: flags['base-url'], model: flags.model };
  try {
    return await evaluate(suites, { ...flags, choice, onTrial: served?.onTrial }, print, interrupted);
  } finally {
    await served?.close();
  }
});

/** Undefined when the flags name a model that is served elsewhere. */
async function serveOwnModel({ llama, replay, 'context-window': contextWindow }, suites) {
  if (llama) return serveTrainedModel(llama, contextWindow);
  if (!replay) return undefined;
  const saved = new Map(suites.flatMap(({ tasks }) => tasks.map((task) => [task, loadReplies(replay, task)])));
  const model = await serveModel();
  return {
    choice: { baseUrl: model.baseUrl, model: model.profile.model },
    onTrial({ app, host, task }) {
      model.script = replayOf(saved.get(task), app.url('', host));
    },
    close: model.close,
  };
}

function list(suites, print) {
  for (const { name, tasks } of suites) {
    for (const { id, text } of tasks)
      print({ id, application: name, text }, `${id.padEnd(19)}${name.padEnd(11)}${text}`);
  }
  return 0;
}

async function prove(suites, print, interrupted) {
  let code = 0;
  for await (const trial of eachTask(suites, interrupted)) {
    const { id } = trial.task;
    const flaws = await flawsInCheck(trial);
    print({ id, flaws }, `${id.padEnd(19)}${flaws.join('; ') || 'the check fails and passes as it should'}`);
    if (flaws.length > 0) code = 1;
  }
  return code;
}

async function evaluate(suites, flags, print, interrupted) {
  const { browser, choice } = flags;
  const { profile, key } = chooseModel(choice, process.env);
  await ensureBuilt(browser);
  const { baseUrl, close } = await reachModel(profile.baseUrl);
  const options = {
    browser,
    model: { profile: { ...profile, baseUrl, contextWindow: flags['context-window'] }, key },
    limits: { steps: flags['max-steps'], tokens: flags['max-tokens'], minutes: flags['max-minutes'] },
    savedCalls: flags['save-calls'],
    records: join(ROOT, '.output', 'eval', `${new Date().toISOString().replaceAll(':', '-')}-${browser}`),
  };
  console.error(`${profile.model} in ${browser}. Journals and files go to ${options.records}`);
  console.error("Approval cards are counted, and approved on the task's own application alone.");
  if (!flags.json) console.log(HEADING);

  const results = [];
  try {
    for await (const trial of eachTask(suites, interrupted)) {
      flags.onTrial?.(trial);
      const result = await attempt(trial, options, interrupted);
      // A task that the user cut short says nothing of the model.
      if (interrupted.aborted) break;
      results.push(result);
      print(result, rowOf(result));
    }
  } finally {
    const total = totalOf(results);
    print({ model: profile.model, browser, total }, totalRowOf(total));
    await close();
  }
  return results.every(({ passed }) => passed) ? 0 : 1;
}
