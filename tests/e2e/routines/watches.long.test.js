// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how a routine names a variable

import { expect, test } from 'vitest';
import { BROWSERS, inEachBrowser } from '../../support/index.js';
import { watchNotifications } from '../../support/notifications.js';
import { waitFor } from '../../support/wait.js';
import { OpenPage } from '../panel/open-page.js';
import { withLastingProfile } from './lasting-profile.js';

const savedIn = async (errand) => (await errand.command('listRoutines', {})).routines[0];
const tabsAt = (errand, site) =>
  errand.evaluate(
    async (url) => (await chrome.tabs.query({})).filter((tab) => tab.url.startsWith(url)).length,
    site.url(),
  );

/** Counts the notifications of a section of the settings. A browser may take one away soon after it has shown it. */
async function countNotices(errand, section) {
  const notifications = await watchNotifications(errand);
  return async () => (await notifications()).filter((id) => id.startsWith(section)).length;
}

test.each(BROWSERS)('in %s, a watch tells of a change and of a break, and outlasts a restart', async (name) => {
  const { errand, reopen } = await withLastingProfile(name);
  let body = 'Preis: 1.200 €';
  const site = await errand.serve({ '/': async () => `<html lang=de><p>${await body}</p>` });
  const checked = (count) =>
    waitFor(async () => (await savedIn(errand))?.runs?.filter(({ outcome }) => outcome).length === count);
  const check = () => errand.command('checkWatch', { name: 'preis' });

  let notices = await countNotices(errand, 'sectionWatches');
  let view = await OpenPage.open(errand, 'options.html');
  await view.press('Add a watch');
  await view.type('Address of the page', site.url());
  await view.type('Words beside the value', 'Preis');
  expect(await view.accessibilityFaults()).toEqual([]);
  await view.press('Save watch');
  await checked(1);
  await check();
  await checked(2);
  expect(await notices()).toBe(0);

  // The browser closes during a check, which must not keep the watch from checking again.
  body = new Promise(() => {});
  await check();
  await waitFor(() => site.requests.length === 3);
  await errand.engine.close();
  let show;
  body = new Promise((resolve) => (show = resolve));
  await reopen();
  notices = await countNotices(errand, 'sectionWatches');
  await check();
  show('Preis: 950,50 €');
  await waitFor(async () => (await savedIn(errand)).watch.samples.length === 2);
  await expect.poll(notices).toBeGreaterThan(0);
  expect(await errand.evaluate(async () => (await chrome.alarms.get('routines')).scheduledTime)).toBeGreaterThan(
    Date.now(),
  );

  const [told, { runs }] = [await notices(), await savedIn(errand)];
  body = 'Nicht mehr lieferbar';
  for (const count of [1, 2]) {
    await check();
    await checked(runs.length + count);
  }
  expect(await notices()).toBe(told + 1);
  await expect.poll(() => tabsAt(errand, site)).toBe(0);

  view = await OpenPage.open(errand, 'options.html');
  expect(await view.text('.watch')).toMatch(/Cannot be read.*no value beside .Preis.*950,50 €.*1\.200 €/s);
  expect(await view.accessibilityFaults()).toEqual([]);
  expect((await view.download(() => view.press('Export values'))).text).toMatch(/1\.200 €,1200\r\n.*,950\.5\r\n$/s);

  const saved = await savedIn(errand);
  await errand.command('deleteRoutine', { name: 'preis' });
  await errand.restore({ routines: [saved] });
  expect(await savedIn(errand)).toMatchObject({ watch: saved.watch, nextAt: expect.any(Number) });
});

inEachBrowser('a scheduled run', (errand) => {
  test('uses the values typed for it, tells of its failure and closes its tab', async () => {
    const site = await errand.serve('<p>Nothing</p>');
    const steps = [{ type: 'click', target: { role: 'link', name: '${town}' } }];
    const routine = { version: 1, name: 'look', url: site.url(), inputs: [{ name: 'town', default: 'Rome' }], steps };
    await errand.command('deleteProfile', { id: errand.model.profile.id });
    await errand.command('saveRoutine', { json: JSON.stringify(routine) });
    const notices = await countNotices(errand, 'sectionRoutines');
    const view = await OpenPage.open(errand, 'options.html');
    await view.press('/look');
    await view.type('town', 'Oslo');
    await view.press('Save shortcut and schedule');
    const inputs = await waitFor(async () => (await savedIn(errand)).inputs);
    await errand.command('setTriggers', { name: 'look', inputs, schedule: { kind: 'once', at: Date.now() + 3000 } });

    expect(await view.text('.recent-runs [data-outcome=failed]')).toContain('no link "Oslo"');
    await expect.poll(notices).toBe(1);
    await expect.poll(() => tabsAt(errand, site)).toBe(0);
  });

  test('that fails after its watch has read the value says so, and stays in the history', async () => {
    const site = await errand.serve('<p>Price: 40</p>');
    const steps = [
      { type: 'read', saveAs: 'price', label: 'Price' },
      { type: 'click', target: { role: 'link', name: 'Offers' } },
    ];
    await errand.command('deleteProfile', { id: errand.model.profile.id });
    await errand.command('saveRoutine', { json: JSON.stringify({ version: 1, name: 'look', url: site.url(), steps }) });
    const notices = await countNotices(errand, 'sectionRoutines');
    const schedule = { kind: 'every', minutes: 5 };
    await errand.command('setWatch', { name: 'look', value: 'price', rule: { kind: 'change' }, schedule });
    const run = await waitFor(async () => (await savedIn(errand)).runs?.find(({ outcome }) => outcome));
    expect(run).toMatchObject({ outcome: 'failed', conversation: expect.any(String) });
    expect((await savedIn(errand)).watch.samples).toHaveLength(1);
    await expect.poll(notices).toBe(1);
  });
});
