// The released build writes a real profile, a backup and a routine file. The present build must open them whole.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { extensionDirectory } from '../../cli/build';
import { startBrowser } from '../support/browsers.js';
import { Errand } from '../support/errand.js';
import { BROWSERS, serveModel, servePages } from '../support/index.js';
import { scratchFolders } from './outside.js';
import { KEY, leaveWaiting, logIn, PAGES, PASSWORD, replay, SETTINGS, useForAWhile } from './upgrade/past-use.js';
import { install, releasedBuild } from './upgrade/released-build.js';
import { storedEvents, storedIn } from './upgrade/stored.js';

const RELEASE = '87a9659';
const newFolder = scratchFolders();

describe.each(BROWSERS)(`after an upgrade from ${RELEASE} in %s`, (name) => {
  const errand = new Errand(name);
  let site;
  /** What the released build wrote, and what it said that it had stored. */
  let old;

  async function quit() {
    for (const run of errand.runs.splice(0)) run.conversation.close();
    await errand.engine?.close();
  }

  /** What the server receives during `work`. */
  async function writesOf(work) {
    const before = site.writes.length;
    await work();
    return site.writes.slice(before).map(({ path, body }) => `${path} ${body}`.trim());
  }

  async function panelShowing(conversation) {
    await errand.closePanel();
    const panel = await errand.openPanel();
    const windowId = await errand.evaluate(async () => (await chrome.windows.getCurrent()).id);
    await errand.command('showConversation', { windowId, conversation });
    await panel.textOf('.ending');
    return panel;
  }

  beforeAll(async () => {
    const place = { profile: newFolder(), extension: join(newFolder(), 'extension') };
    site = await servePages(PAGES);
    errand.model = await serveModel({ key: KEY });

    install(await releasedBuild(RELEASE, name), place.extension);
    errand.attach(await startBrowser(name, place));
    old = { ...(await useForAWhile(errand, site)), stored: await storedIn(errand) };
    const { conversation, task } = await leaveWaiting(errand, site);
    old.waiting = { id: conversation.id, task, events: await storedEvents(errand, conversation.id) };
    await quit();

    install(extensionDirectory(name), place.extension);
    errand.attach(await startBrowser(name, place));
  });

  afterAll(async () => {
    await quit();
    await Promise.all([site?.close(), errand.model?.close()]);
    expect(errand.model.faults).toEqual([]);
  });

  // The tests after this one add to the profile.
  test('all that was stored is still there, with every event unchanged', async () => {
    const { journals, files, ...rest } = await storedIn(errand);
    const { journals: oldJournals, files: oldFiles, ...oldRest } = old.stored;
    expect(Object.keys(journals).sort()).toEqual(Object.values(old.ids).sort());
    expect(journals).toEqual(oldJournals);
    expect(Object.values(files).map((file) => file.name)).toEqual(expect.arrayContaining(['note.txt', 'guests.csv']));
    expect(files).toEqual(oldFiles);
    // A later build may add fields to these.
    expect(rest).toMatchObject(oldRest);
    expect(rest).toMatchObject({
      settings: { ...SETTINGS, mode: 'ask' },
      routines: [{ routine: { name: 'book' }, slot: 2, schedule: { minutes: 600 } }],
    });
  });

  test('the schedule is still set for the same time', async () => {
    const alarms = () => errand.evaluate(async () => (await chrome.alarms.getAll()).map((each) => each.scheduledTime));
    await expect.poll(alarms).toContain(old.stored.routines[0].nextAt);
  });

  test('a run that was waiting is offered again, and goes on when the user says so', async () => {
    const { id, task, events } = old.waiting;
    const run = errand.follow(id, { task });
    await run.until(() => run.conversation.openCards[0]?.card.cause === 'restart');
    expect((await storedEvents(errand, id)).slice(0, events.length)).toEqual(events);
    await run.approve();
    await run.call('click', { ref: run.ref('button', 'Delete', { after: 'Max' }) });
    await run.approve();
    await run.finish();
    expect(site.writes.filter(({ path }) => path === '/delete/Max')).toHaveLength(1);
  });

  test('the key, the secret, the instructions and the memories are used', async () => {
    expect(await writesOf(() => logIn(errand, site, 'Log in again.'))).toEqual([`/session password=${PASSWORD}`]);
    const { headers, text } = errand.model.requests.at(-1);
    expect(headers.authorization).toBe(`Bearer ${KEY}`);
    expect(text).toContain(SETTINGS.instructions);
    expect(text).toContain(SETTINGS.memories[0].text);
    expect(text).not.toContain(PASSWORD);
  });

  test('the guardrail still refuses its words', async () => {
    await expect(errand.start(site.url(), { task: 'Open the payroll.' })).rejects.toThrow('payroll');
  });

  test("the panel shows a conversation's steps, what changed, and a result's stored text", async () => {
    const panel = await panelShowing(old.ids.deletion);
    expect(await panel.textOf('.ending')).toContain('Ann is no longer booked.');
    expect(await panel.textOf('.changes')).toMatch(/What changed.*Delete.*Ann/);
    await panel.press('2 steps');
    expect(await panel.textOf('.step[data-state=ok]')).toMatch(/Click “Delete”.*approved/i);
    await panel.evaluate(({ document }) => document.querySelector('.step > .disclosure').click());
    const { text } = old.stored.journals[old.ids.deletion].find(({ type }) => type === 'call_result');
    expect(text).toContain('The booking of Ann is gone');
    expect(await panel.textOf('.step-details')).toContain(text);
  });

  test.each([
    ['denial', /Keep Max until Friday.*Max stays\./s],
    ['question', /note\.txt.*For which day\?.*Tuesday.*Here is the list\..*guests\.csv/s],
    ['booking', /Ada is booked\..*What changed/s],
    ['failure', /Count the rooms\..*This key has been suspended\./s],
    ['routine', /Cy.*What changed.*no model involved/s],
    ['batch', /Row 1 of 2.*Row 2 of 2.*2 done.*results\.csv.*What changed/s],
  ])('the panel shows the %s', async (kind, shown) => {
    const panel = await panelShowing(old.ids[kind]);
    const unfoldAndRead = ({ document }) => {
      for (const folded of document.querySelectorAll('.work > [aria-expanded=false]')) folded.click();
      return document.querySelector('.timeline').textContent;
    };
    await expect.poll(() => panel.evaluate(unfoldAndRead)).toMatch(shown);
  });

  test('a conversation is continued, and the model gets its earlier results', async () => {
    const { tabId } = await errand.open(site.url());
    const run = errand.follow(old.ids.denial, { task: 'Delete the booking of Max.', tabId });
    await run.ended();
    await run.send('Is Max still booked?');
    expect(run.request.text).toMatch(/Delete the booking of Max\..*Keep Max until Friday.*Is Max still booked\?/s);
    expect(await run.finish('Yes.')).toMatchObject({ reason: 'finished', answer: 'Yes.' });
  });

  test('a conversation is saved as a routine, which ticks the box and submits', async () => {
    const panel = await panelShowing(old.ids.booking);
    await panel.press('Save as routine');
    await panel.press('Save routine');
    await panel.textOf('.notice.success');
    const { routines } = await errand.command('listRoutines', {});
    const { routine } = routines.find((saved) => saved.routine.name !== 'book');
    const writes = await writesOf(() => replay(errand, routine, { inputs: { guest: 'Flo' } }));
    expect(writes).toEqual(['/guests guest=Flo&breakfast=on']);
  });

  test('the routine file replays with no model', async () => {
    const asked = errand.model.requests.length;
    const writes = await writesOf(() => replay(errand, JSON.parse(old.routineFile), { inputs: { guest: 'Gus' } }));
    expect(writes).toEqual(['/guests guest=Gus&breakfast=on']);
    expect(errand.runs.at(-1).conversation.ending).toMatchObject({ reason: 'finished', outcome: 'done' });
    expect(errand.model.requests).toHaveLength(asked);
  });

  // Last, since it leaves the upgraded profile.
  test('the backup restores whole in a fresh profile', async () => {
    await quit();
    errand.attach(await startBrowser(name));
    await errand.restore(old.backup);
    const { journals, files, listings, routines, settings } = await storedIn(errand);
    expect(journals).toEqual(old.stored.journals);
    expect(files).toEqual(old.stored.files);
    expect(listings.map(({ title }) => title)).toEqual(old.stored.listings.map(({ title }) => title));
    // A restore counts a schedule from now.
    expect(routines).toMatchObject(old.stored.routines.map((saved) => ({ ...saved, nextAt: expect.any(Number) })));
    expect(settings).toMatchObject({ instructions: SETTINGS.instructions, memories: SETTINGS.memories });
  });
});
