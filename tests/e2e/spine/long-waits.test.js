// Both browsers end a background after 30 s without an event. Each wait gets a browser of its own, so that no other
// run keeps that background awake, and they all wait at once.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, test } from 'vitest';
import { openRemote } from '../../../cli/browser/remote';
import { startBrowser } from '../../support/browsers.js';
import { Errand } from '../../support/errand.js';
import { BROWSERS } from '../../support/index.js';
import { addressesOn } from './chore.js';

const WAIT_MS = 45_000;

describe.concurrent.each(BROWSERS)('a long wait in %s', { timeout: 240_000 }, (name) => {
  async function begin(onTestFinished) {
    const errand = new Errand(name);
    errand.attach(await startBrowser(name));
    onTestFinished(() => errand.tearDown().finally(errand.engine.close));
    await errand.setUp();
    const site = await errand.practiceSite();
    return { errand, site, run: await errand.start(site.url('/addresses')) };
  }

  /** No debugger is ever on the background. For this wait, no extension page is open either. */
  async function leaveAlone(errand) {
    errand.runs.pop().conversation.close();
    await errand.remote.page.close();
    await sleep(WAIT_MS);
  }

  async function comeBack(errand, { conversation }) {
    const { engine } = errand;
    errand.attach({ engine, remote: await openRemote(engine, await engine.browser.newPage()) });
    return errand.follow(conversation.id);
  }

  test('for a reply does not end the run', async ({ expect, onTestFinished }) => {
    const { errand, run } = await begin(onTestFinished);
    const stall = leaveAlone(errand);
    (await errand.model.next()).reply({ say: 'You have three addresses.', stall });
    await stall;

    const later = await comeBack(errand, run);
    // A background that had died would resume the run by asking again.
    await later.settle();
    expect(errand.model.requests).toHaveLength(1);
    expect(await later.ended()).toMatchObject({ reason: 'replied', answer: 'You have three addresses.' });
  });

  test('for an approval does not end the run', async ({ expect, onTestFinished }) => {
    const { errand, site, run } = await begin(onTestFinished);
    await run.call('click', { ref: run.ref('button', 'Delete', { after: 'Old address' }) });
    const [card] = run.conversation.openCards;
    await leaveAlone(errand);
    expect(site.writes).toEqual([]);

    const later = await comeBack(errand, run);
    await later.card();
    expect(later.conversation.openCards).toEqual([card]);
    await later.approve();
    expect(await later.finish()).toMatchObject({ reason: 'finished' });
    expect(later.cards).toHaveLength(1);
    expect(addressesOn(site)).toEqual(['home', 'work']);
  });
});
