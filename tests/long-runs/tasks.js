// Scripted tasks for the long-run tests and their benchmark.
import { setTimeout as sleep } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer';
import { inTurn } from '../support/model.js';

const ROWS = Array.from(
  { length: 15 },
  (_, row) => `<li><a href="/order/${row}">Order ${4100 + row}</a> £${row}.99</li>`,
);

/** Each press is told to the server, and rewrites a paragraph so that its result has some weight. */
const COUNTER = `<h1>Counter</h1><button>Next</button><p id="out">Presses: 0.</p><ul>${ROWS.join('')}</ul>
<script>
  let presses = 0;
  document.querySelector('button').onclick = () => {
    out.textContent = 'Presses: ' + ++presses + '. ' + ('Entry ' + presses * 37 + ' was read. ').repeat(12);
    fetch('/pressed?n=' + presses);
  };
</script>`;

/** Follows a run whose model is scripted, without the time limit that a test's waits have. */
async function runToEnd(errand, tab, text) {
  const run = errand.follow((await errand.command('send', { tabId: tab.tabId, text })).conversation, tab);
  while (!run.conversation.ending && run.conversation.openCards.length === 0) await sleep(50);
  if (run.conversation.ending?.reason !== 'finished') throw new Error(`The task did not finish: ${await run.settle()}`);
  return run;
}

/** Presses a button `steps` times. The model keeps no count: it reads it from what it is sent. */
export async function pressOften(errand, { steps, contextWindow, onStep = () => {} }) {
  const site = await errand.serve({ '/': COUNTER, '/pressed': 'ok' });
  const task = `Press Next until the count is ${steps}.`;
  await errand.profile({ contextWindow });
  await errand.settings({ limits: { steps: steps + 1, tokens: steps * contextWindow } });
  errand.model.script = async (request) => {
    if (request.toolNames.length === 0) return { say: 'The button has been pressed many times.' };
    const presses = Math.max(...request.text.match(/(?<=Presses: )\d+/g));
    await onStep(presses);
    const call = presses < steps ? ['click', { ref: request.ref('button', 'Next') }] : ['finish', { answer: 'Done.' }];
    return { calls: [call] };
  };
  const run = await runToEnd(errand, await errand.open(site.url()), task);

  const { requests } = errand.model;
  const ofSteps = requests.filter(({ toolNames }) => toolNames.length > 0);
  const prefixOf = ({ body }, length) => JSON.stringify([body.tools, body.messages.slice(0, length)]);
  const breaks = ofSteps.slice(1).filter((request, index) => {
    const { length } = ofSteps[index].messages;
    return prefixOf(request, length) !== prefixOf(ofSteps[index], length);
  });
  return {
    run,
    presses: site.requests.filter(({ path }) => path === '/pressed').length,
    largestRequest: Math.max(...requests.map(({ body }) => countTokens(JSON.stringify(body)))),
    compactions: run.eventsOf('compacted').length,
    brokenPrefixes: breaks.length,
    keptTask: ofSteps.every(({ text }) => text.includes(task)),
  };
}

/** Has four researchers read two pages each, `atOnce` of them to a call. Gives the milliseconds that it took. */
export async function delegateReading(errand, { atOnce, replyMs }) {
  const topics = ['alder', 'birch', 'cedar', 'dogwood'];
  const paths = topics.flatMap((topic) => [`/${topic}`, `/${topic}/more`]);
  const site = await errand.serve(Object.fromEntries(['/', ...paths].map((path) => [path, `<h1>About ${path}</h1>`])));
  const tasks = topics.map((topic) => `Read ${site.url(`/${topic}`)}`);
  const batches = Array.from({ length: topics.length / atOnce }, () => [
    'delegate',
    { tasks: tasks.splice(0, atOnce) },
  ]);
  const finish = ['finish', { answer: 'Done.' }];

  errand.model.script = async (request) => {
    await sleep(replyMs);
    // The operator makes all its calls in one reply, so that both ways take the same number of replies.
    if (request.toolNames.includes('delegate')) return inTurn({ calls: batches }, finish)(request);
    const [url] = /http\S+/.exec(request.messages[1].content);
    const open = (to) => ['navigate', { to }];
    return inTurn(open(url), open(`${url}/more`), ['read_page', { scope: 'page' }], finish)(request);
  };
  const run = await runToEnd(errand, await errand.open(site.url()), 'Read about the trees.');
  if (!paths.every((path) => site.requests.some((request) => request.path === path)))
    throw new Error('A page was not read.');
  await run.idle();
  return run.events.at(-1).at - run.events[0].at;
}
