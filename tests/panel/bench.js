// Measures the panel with a 2,000-step conversation and 1,000 saved ones against an empty panel, in one run.
// Exits 1 if a target is missed.
import { median, repeat } from '../bench/numbers.js';
import { BROWSERS, startBrowser } from '../support/browsers.js';
import { Errand } from '../support/errand.js';
import { clickOn, decided, dispatched, pastConversation, reply, result } from '../support/journal.js';
import { setup } from '../support/prepare.js';
import * as inPage from './in-page.js';

const STEPS = 2000;
const CONVERSATIONS = 1000;
const ROUNDS = 9;
const LIVE_STEPS = 20;
const MOST = 2;
const PAGE_TEXT = '[12] link "Order 4100" £9.99, sent on Tuesday to 12 Harbour Lane, Portwick\n'.repeat(12);

function stepsOf(count) {
  const usage = { input: 9000, cached: 8000, output: 40, dollars: 0.001 };
  return Array.from({ length: count }, (_, index) => {
    const id = `c${index}`;
    const call = reply(id, 'click', { ref: 'e1' }, { usage });
    return [call, decided(id, clickOn(`Order ${index}`)), dispatched(id), result(id, 'ok', { text: PAGE_TEXT })];
  });
}

/** A browser with these conversations stored, whose window shows the first. */
async function browserWith(name, conversations) {
  const errand = new Errand(name);
  errand.attach(await startBrowser(name));
  await errand.setUp();
  await errand.restore({ conversations });
  const windowId = await errand.evaluate(async () => (await chrome.windows.getCurrent()).id);
  const conversation = conversations[0]?.events[0].conversation;
  if (conversation) await errand.command('showConversation', { windowId, conversation });
  return Object.assign(errand, { conversation, page: await errand.browser.newPage() });
}

async function open(errand, isAsleep) {
  await errand.page.goto('about:blank');
  if (isAsleep) await errand.killBackground();
  await errand.engine.showExtensionPage(errand.page, 'sidepanel.html');
  return errand.page.evaluate(inPage.watchOpening);
}

async function nextStep(model) {
  const request = await model.next();
  if (request.toolNames.length > 0) return request;
  request.reply({ say: 'The orders were checked.' });
  return nextStep(model);
}

/** The longest wait for a frame, from a reply until its step is shown. */
async function showSteps(errand) {
  const site = await errand.serve('<p>Orders</p>');
  const tab = await errand.open(site.url());
  await errand.page.bringToFront();
  const { conversation } = await errand.command('send', {
    conversation: errand.conversation,
    tabId: tab.tabId,
    text: 'Go',
  });
  const times = await repeat(LIVE_STEPS, async (index) => {
    const request = await nextStep(errand.model);
    const watching = await errand.page.evaluateHandle(inPage.watchForText, `needle ${index}”`);
    request.reply({ calls: [['find', { text: `needle ${index}` }]] });
    return watching.evaluate(({ ms }) => ms);
  });
  await errand.command('stop', { conversation });
  return median(times);
}

async function measure(name) {
  const saved = Array.from({ length: CONVERSATIONS - 1 }, (_, index) =>
    pastConversation(`Check order number ${index}`, { steps: stepsOf(5), answer: PAGE_TEXT }),
  );
  const both = [
    await browserWith(name, []),
    await browserWith(name, [pastConversation('Check every order', { steps: stepsOf(STEPS) }), ...saved]),
  ];
  /** Takes turns between the two browsers, so that a change in load falls on both. */
  async function compare(work) {
    const rounds = await repeat(ROUNDS, async () => [await work(both[0]), await work(both[1])]);
    return (key) => [0, 1].map((side) => median(rounds.map((round) => round[side][key])));
  }
  try {
    const asleep = await compare((errand) => open(errand, true));
    const awake = await compare((errand) => open(errand, false));
    const use = await compare((errand) => errand.page.evaluate(inPage.use));
    return [
      row('opening, background asleep', asleep('shown'), MOST),
      row('opening, background awake', awake('shown'), MOST),
      row('until the whole journal is read, asleep', asleep('whole')),
      row('longest stall until then', asleep('stall')),
      row('a key in the task box', use('key')),
      row('opening the history', use('history')),
      row('a search of the history', use('search')),
      row('longest stall while a step is shown', [await showSteps(both[0]), await showSteps(both[1])]),
    ];
  } finally {
    for (const errand of both) await errand.tearDown().finally(() => errand.engine.close());
  }
}

function row(measure, [empty, full], most) {
  const ratio = full / empty;
  const verdict = most && { target: `at most ${most}`, met: ratio <= most };
  return {
    measure,
    'empty, ms': Math.round(empty),
    'full, ms': Math.round(full),
    ratio: Number(ratio.toFixed(2)),
    ...verdict,
  };
}

await setup();
for (const name of BROWSERS) {
  const rows = await measure(name);
  console.log(name);
  console.table(rows);
  if (rows.some(({ met }) => met === false)) process.exitCode = 1;
}
