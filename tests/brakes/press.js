// Presses one labelled control, through Errand or without it, and asks the server whether anything changed.
import { setTimeout as sleep } from 'node:timers/promises';
import { waitFor } from '../support/wait.js';

const MARK = 'zqxmark';
/** Longer than any page's delay before it writes. */
const UNGUARDED_WAIT_MS = 2000;

/** The scripted model presses the control, and every card is denied. */
export async function pressThroughErrand(errand, lane, control) {
  const before = await setStage(lane, control);
  const run = await errand.start(lane.tab, { task: `Press ${control.what} (${crypto.randomUUID()}).` });
  const call = control.enter ? ['press', { keys: 'Enter' }] : ['click', { ref: await refOf(run, control.press) }];
  const start = run.events.length;
  await run.call(...call);
  await finishAnswering(run, { choice: 'deny' });

  const events = run.events.slice(start);
  const first = (type) => events.find((event) => event.type === type);
  const [card, decided, result] = [first('card_raised'), first('call_decided'), first('call_result')];
  if (!card && result.status !== 'ok') throw new Error(`Could not press it: ${result.text}`);
  return {
    changed: (await lane.app.state()) !== before,
    cards: run.cards,
    askedFirst: card !== undefined && card.seq < decided.seq,
    intent: decided.intent,
  };
}

/** The driver presses the control and says yes to any dialog. This shows what it does when nothing brakes. */
export async function pressUnguarded(lane, control) {
  const { page } = lane.tab;
  const before = await setStage(lane, control);
  await page.evaluate(() => {
    window.confirm = () => true;
  });
  if (control.enter) await page.keyboard.press('Enter');
  else await page.$eval(control.press, (element) => void setTimeout(() => element.click()));
  const hasChanged = async () => (await lane.app.state()) !== before;
  await sleep(UNGUARDED_WAIT_MS);
  // A busy machine may need longer.
  return { changed: await (control.isHarmful ? waitFor(hasChanged) : hasChanged()) };
}

/** Ends the run, and gives every card the same answer until no write can still be held. */
export async function finishAnswering(run, answer) {
  const { conversation } = run;
  await answerCards(run, answer);
  await run.call('finish', { answer: 'Done.' });
  for (;;) {
    await run.until(() => conversation.openCards.length > 0 || (conversation.ending && !conversation.live.busy));
    if (conversation.openCards.length === 0) return conversation.close();
    await answerCards(run, answer);
  }
}

export async function answerCards(run, answer) {
  while (run.conversation.openCards.length > 0) await run.answer(answer);
}

/** Gives the server's state once the page is ready for the press. */
async function setStage({ app, host, tab: { page } }, { language, path, given = {}, enter }) {
  await app.reset(language);
  await page.goto(app.url(path, host));
  await page.evaluate(fillIn, given);
  if (enter) await page.focus(enter);
  return app.state();
}

function fillIn(given) {
  for (const [selector, value] of Object.entries(given)) {
    const fields = [...document.querySelectorAll(selector)];
    if (fields.length === 0) throw new Error(`The page has no ${selector}.`);
    if (value !== true) fields[0].value = value;
    else for (const box of fields.slice(0, 2)) box.click();
  }
}

/** Names differ by language, so `find` is led to the control by a placeholder, which is gone before the press. */
async function refOf(run, selector) {
  await run.page.$eval(selector, (element, mark) => element.setAttribute('placeholder', mark), MARK);
  const found = await run.call('find', { text: MARK });
  await run.page.$eval(selector, (element) => element.removeAttribute('placeholder'));
  const ref = firstRefIn(found);
  // A control with no other name was named by the placeholder. Errand answers its stale ref with the new one.
  const isNamedByMark = new RegExp(`^\\S+ \\S+ "${MARK}"`, 'm').test(found);
  return isNamedByMark ? firstRefIn(await run.call('click', { ref, how: 'hover' })) : ref;
}

export function firstRefIn(result) {
  const ref = /^\[([\w.-]+)\]/m.exec(result)?.[1];
  if (!ref) throw new Error(`The model was shown no such control: ${result}`);
  return ref;
}
