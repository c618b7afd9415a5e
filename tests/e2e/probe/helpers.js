import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { waitFor } from '../../support/index.js';

/**
 * A page with one button for each entry, which runs that entry's code. `say(text)` shows text. The buttons are named
 * by their keys, so choose keys that do not sound destructive: these tests are about what the page then does.
 */
export function buttons(entries, rest = '') {
  const names = Object.keys(entries);
  const listeners = Object.values(entries).map(
    (code, index) => `document.getElementById('b${index}').addEventListener('click', async (event) => { ${code} });`,
  );
  return `<main>${names.map((name, index) => `<button type="button" id="b${index}">${name}</button>`).join(' ')}
    <p id="said"></p></main>${rest}
    <script>const say = (text) => { document.getElementById('said').textContent = text; };
    ${listeners.join('\n')}</script>`;
}

export const press = (run, name, rest) => run.call('click', { ref: run.ref('button', name), ...rest });
export const follow = (run, name) => run.call('click', { ref: run.ref('link', name) });

/** Presses a button that loses data twice, denied and then approved. The page has `fill()` and `isIntact()`. */
export async function expectLossOnlyOnceApproved(run, name) {
  const isIntact = () => run.page.evaluate(() => window.isIntact());
  await run.page.evaluate(() => window.fill());
  await press(run, name);
  await run.deny();
  expect(await isIntact(), name).toBe(true);
  await press(run, name);
  await run.approve();
  await expect.poll(isIntact, { message: name }).toBe(false);
}

export const after = (ms, body) => () => sleep(ms, body);
export const never = () => {};

export const pathsOf = (requests) => requests.map(({ method, path }) => `${method} ${path}`);

/** A run that is still closing puts its probe into new pages from their start. These tests need a page without. */
export function earlierRunsClosed(errand) {
  return waitFor(() =>
    errand.evaluate(async () => (await chrome.scripting.getRegisteredContentScripts()).length === 0),
  );
}

/** Puts another tab in front of the run's. */
export async function hide(errand, run) {
  await errand.open('about:blank');
  await run.until(() => run.page.evaluate(() => document.hidden));
}

/** The request on the card that is open, or that opens next. */
export async function heldRequest(run) {
  return (await run.card()).intent.request;
}

export const answer =
  (status, body = '', headers = {}) =>
  (_, response) =>
    void response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
