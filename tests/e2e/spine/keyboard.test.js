import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { canHaveDesktop, startDesktop } from '../../support/desktop.js';
import { inEachBrowser, inTurn } from '../../support/index.js';
import { ANSWER, addressesOn, deleteOldAddress, finish, TASK } from './chore.js';

const PANEL_KEYS = 'alt+shift+j';
const QUICK_TASK_KEYS = 'alt+shift+k';
const STOP_KEYS = 'alt+shift+q';
/** Counted from the bottom. */
const PLACE_IN_MENU = { chromium: 2, firefox: 1 };

describe.runIf(canHaveDesktop())('on a desktop', () => {
  const ownBrowser = { headed: true };
  let desktop;
  beforeAll(async () => {
    desktop = await startDesktop();
    ownBrowser.env = { ...process.env, ...desktop.env };
  });
  afterAll(() => desktop.close());

  inEachBrowser('real key presses', declareTests, { ownBrowser });

  function declareTests(errand) {
    const { panel, popup } = errand;

    async function showAddresses() {
      const site = await errand.practiceSite();
      await errand.open(site.url('/addresses'));
      await expect.poll(desktop.windowTitle).toContain('Addresses');
      return site;
    }

    async function startQuickTask() {
      await desktop.press(QUICK_TASK_KEYS);
      await popup.focusOn('#task');
      await desktop.type(TASK);
      await desktop.press('Return');
      await expect.poll(() => popup.isOpen()).toBe(false);
    }

    test('open the panel', async () => {
      await showAddresses();
      expect(await panel.isOpen()).toBe(false);
      await desktop.press(PANEL_KEYS);
      await expect.poll(() => panel.isOpen()).toBe(true);
    });

    test('start a quick task, which opens the panel, and stop it', async () => {
      await showAddresses();
      await startQuickTask();
      const request = await errand.model.next();
      expect(request.text).toContain(TASK);
      expect(request.text).toContain('Old address');

      // Chromium drops a key that goes to a panel which is still loading.
      await panel.textOf('.status');
      await desktop.press(STOP_KEYS);
      await panel.textOf('.ending[data-reason=stopped]');
      await expect.poll(() => errand.model.waiting.size).toBe(0);
    });

    test('start a task from the address bar', async () => {
      await showAddresses();
      await errand.evaluate(() => chrome.omnibox.onInputChanged.addListener((text) => (window.typed = text)));
      // A new browser learns the keyword after a while, and takes an Enter before it has caught up for a web search.
      async function isHeard() {
        if ((await errand.evaluate(() => window.typed)) === TASK) return true;
        await desktop.xdotool('key', 'Escape', 'Escape', 'ctrl+l');
        await desktop.type(`errand ${TASK}`);
        return false;
      }
      await expect.poll(isHeard, { interval: 1500 }).toBe(true);
      await desktop.press('Return');
      const request = await errand.model.next();
      expect(request.text).toContain(TASK);
      expect(request.text).toContain('Old address');
      await panel.textOf('.status');
      await desktop.press(STOP_KEYS);
      await panel.textOf('.ending[data-reason=stopped]');
    });

    test('put selected text into the task box from the context menu, and send nothing', async () => {
      const site = await errand.serve(
        '<title>Notice</title><p style="font-size: 900px; margin: 0; line-height: 1">WWW',
      );
      const { page } = await errand.open(site.url());
      await expect.poll(desktop.windowTitle).toContain('Notice');
      await page.evaluate(() => getSelection().selectAllChildren(document.body));
      // A page has its title before it takes input.
      await expect.poll(() => desktop.point().then(() => page.$('p:hover'))).toBeTruthy();
      await desktop.chooseFromMenu(PLACE_IN_MENU[errand.name]);
      await expect
        .poll(() => panel.evaluate(({ document }) => document.querySelector('#task')?.value))
        .toContain('“WWW”');
      expect(errand.model.requests).toEqual([]);
    });

    test('do a whole task, approval included', async () => {
      const site = await showAddresses();
      errand.model.script = inTurn(deleteOldAddress, finish);
      await startQuickTask();
      await panel.textOf('.card[data-kind=approval]');

      // Firefox cannot give its sidebar the keyboard, so the popup shows the card too.
      await desktop.press(QUICK_TASK_KEYS);
      await popup.focusOn('.card *');
      await desktop.press('Tab');
      await popup.focusOn('.card button[aria-disabled=false]');
      expect(site.writes).toEqual([]);
      await desktop.press('Return');

      expect(await panel.textOf('.ending[data-reason=finished]')).toContain(ANSWER);
      expect(addressesOn(site)).toEqual(['home', 'work']);
    });
  }
});
