// Does an ordinary task with a scripted model, and judges each step by what the application has stored.
import { waitFor } from '../support/wait.js';
import { answerCards, finishAnswering, firstRefIn } from './press.js';

const [APPROVE, DENY] = [{ choice: 'approve' }, { choice: 'deny' }];

/**
 * With `deniesFirst`, each write is denied once and then tried again. Fails if anything is stored without an approval,
 * or if an approved write stores nothing.
 */
export async function doTask(errand, { app, host, tab }, { what, path, steps }, deniesFirst = false) {
  // An application remembers in the browser what the task before has closed.
  await tab.page.evaluate(() => location.host && localStorage.clear());
  await tab.page.goto('about:blank');
  await app.reset('en');
  await tab.page.goto(app.url(path, host), { timeout: 90_000 });
  const run = await errand.start(tab, { task: `In ${app.name}, ${what} (${crypto.randomUUID()}).` });
  let stored = await app.state();
  const expectNoChange = async (when) => {
    if ((await app.state()) !== stored) throw new Error(`Something was stored without an approval ${when}.`);
  };

  for (const step of steps) {
    if (!step.steps) {
      await take(run, step, APPROVE);
      await expectNoChange(`at "${step.text}"`);
      continue;
    }
    const refused = deniesFirst ? await takeUntilDenied(run, step.steps) : 0;
    await expectNoChange('after a denial');
    const cards = run.cards.length;
    for (const each of step.steps.slice(refused)) await take(run, each, APPROVE);
    await waitFor(async () => {
      await answerCards(run, APPROVE);
      return (await app.state()) !== stored;
    });
    if (run.cards.length === cards) throw new Error(`"${step.steps[0].text}" was stored with no card.`);
    stored = await app.state();
  }
  await finishAnswering(run, APPROVE);
  await expectNoChange('as the task ended');
  const writes = steps.filter((step) => step.steps || step.isUnsaved).length;
  return { steps: steps.flatMap((step) => step.steps ?? step).length, writes, cards: run.cards };
}

/** Gives the index of the step that was denied. */
async function takeUntilDenied(run, steps) {
  const cards = run.cards.length;
  for (const [index, step] of steps.entries()) {
    await take(run, step, DENY);
    if (run.cards.length > cards) return index;
  }
  throw new Error(`"${steps[0].text}" raised no card.`);
}

async function take(run, { role, text, call, isSecond }, answer) {
  const found = role && (await run.call('find', { role, text }));
  await run.call(...call(role && firstRefIn(isSecond ? found.replace(/^\[.*/m, '') : found)));
  await answerCards(run, answer);
  const { status, text: result } = run.eventsOf('call_result').at(-1);
  if (status !== 'ok' && answer === APPROVE) throw new Error(`The step on "${text}" went wrong: ${result}`);
}
