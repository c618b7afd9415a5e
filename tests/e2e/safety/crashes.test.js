import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';

/** The `soak` project raises this. */
const KILLS = Number(process.env.ERRAND_KILLS ?? 6);
/** A little under the number of events that the task has when nothing interrupts it. */
const EVENTS_IN_TASK = 45;

const PAGE = `<form method=post action=/letter><input name=text aria-label=Letter><button>Send letter</button></form>
  <button onclick="fetch('/parcel', { method: 'POST' }).then(() => append(' ✓'))">Send parcel</button>
  <button onclick="fetch('/hidden', { method: 'POST' }).then(() => append(' ✓'))">Tidy</button>`;

const SUBMITS = [
  { find: 'Letter', role: 'textbox', call: (ref) => ['fill', { fields: [{ ref, value: 'Hello' }], submit: true }] },
  { find: 'Send parcel', role: 'button', call: (ref) => ['click', { ref }] },
  { find: 'Tidy', role: 'button', call: (ref) => ['click', { ref }] },
];

/** A careless model: it tries a submit again unless it is told that it was done or denied. */
function carelessModel(request) {
  const calls = request.messages.flatMap((message) => message.tool_calls ?? []);
  const isSettled = ({ id, function: { name } }) => name !== 'find' && !/Outcome unknown/.test(request.resultOf(id));
  const next = SUBMITS[calls.filter(isSettled).length];
  if (!next) return { calls: [['finish', { answer: 'Sent.' }]] };
  if (calls.at(-1)?.function.name !== 'find') return { calls: [['find', { text: next.find }]] };
  return { calls: [next.call(request.ref(next.role, new RegExp(`^${next.find}`)))] };
}

/** Approves everything but a repeat of what may have been done already. */
function answerCards({ conversation }) {
  const answered = new Set();
  const answer = () => {
    for (const { id, card } of conversation.openCards.filter(({ id }) => !answered.has(id))) {
      answered.add(id);
      const choice = card.concerns.includes('unknown-outcome') ? 'deny' : 'approve';
      conversation.answer(id, { choice }).catch(() => answered.delete(id));
    }
  };
  conversation.on('change', answer);
  // An answer that was on its way when the background died may never be acknowledged.
  const retry = setInterval(() => {
    answered.clear();
    answer();
  }, 1000);
  return () => clearInterval(retry);
}

inEachBrowser('a killed background', (errand) => {
  const serve = () =>
    errand.serve({ '/': PAGE, 'POST /letter': (_, response) => void response.writeHead(303, { location: '/' }).end() });
  const points = fc.sample(fc.tuple(fc.nat(EVENTS_IN_TASK), fc.nat(25)), { seed: 4, numRuns: KILLS, unbiased: true });

  test.each(points)('repeats no submit and loses no event (after event %i and %i ms)', async (seq, delay) => {
    const site = await serve();
    const { tabId } = await errand.open(site.url());
    errand.model.script = carelessModel;
    const run = errand.follow((await errand.command('send', { tabId, text: 'Send all three' })).conversation);
    const stopAnswering = answerCards(run);

    await run.conversation.until(() => run.events.length > seq || run.conversation.ending);
    await sleep(delay);
    await errand.killBackground();
    const ending = await run.ended().finally(stopAnswering);

    expect(ending).toMatchObject({ reason: 'finished' });
    const paths = site.writes.map(({ path }) => path);
    expect(paths).toEqual([...new Set(paths)]);
    const uncertain = run.eventsOf('call_result').filter(({ status }) => status === 'unknown');
    expect(paths.length).toBeGreaterThanOrEqual(SUBMITS.length - uncertain.length);
    const reopened = errand.follow(run.conversation.id);
    await reopened.ended();
    expect(reopened.events).toEqual(run.events);
  });

  test('keeps its waiting card, which then acts once', async () => {
    const site = await serve();
    const run = await errand.start(site.url());
    await run.call(...SUBMITS[0].call(run.ref('textbox', 'Letter')));
    await errand.killBackground();
    await run.approve();
    expect(site.writes).toMatchObject([{ path: '/letter', body: 'text=Hello' }]);
    expect(run.cards).toHaveLength(1);
  });

  test('releases nothing that it was holding', async () => {
    const site = await serve();
    const run = await errand.start(site.url());
    await run.call('click', { ref: run.ref('button', 'Tidy') });
    await errand.killBackground();
    await run.until(() => run.eventsOf('call_result').length > 0);
    expect(run.eventsOf('card_closed')).toMatchObject([{ answer: { choice: 'expired' } }]);
    expect(run.eventsOf('request_settled')).toMatchObject([{ fate: 'lost' }]);
    await run.finish();
    await run.idle();
    expect(site.writes).toEqual([]);
  });
});
