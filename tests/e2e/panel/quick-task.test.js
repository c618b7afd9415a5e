import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { BROWSERS, startBrowser } from '../../support/browsers.js';
import { canHaveDesktop, startDesktop } from '../../support/desktop.js';
import { Errand } from '../../support/errand.js';

describe.runIf(canHaveDesktop() && BROWSERS.includes('chromium'))('a quick task in Chromium', () => {
  const errand = new Errand('chromium');
  let desktop;
  beforeAll(async () => {
    desktop = await startDesktop();
    errand.attach(await startBrowser('chromium', { headed: true, env: { ...process.env, ...desktop.env } }));
    await errand.setUp();
  });
  afterAll(async () => {
    await errand.tearDown();
    await errand.engine.close();
    await desktop.close();
  });

  test('keeps its text when the box closes, and opens the panel with the keyboard', async () => {
    const { panel, popup } = errand;
    const typedIn = (view) => view.evaluate(({ document }) => document.querySelector('#task')?.value);
    await errand.open((await errand.serve('<title>Notice</title><input autofocus>')).url());
    await expect.poll(desktop.windowTitle).toContain('Notice');
    await desktop.press('alt+shift+k');
    await popup.focusOn('#task');
    await desktop.type('Read it');
    await expect.poll(() => typedIn(popup)).toBe('Read it');
    await desktop.press('Escape');
    await expect.poll(() => popup.isOpen()).toBe(false);

    await desktop.press('alt+shift+k');
    await popup.focusOn('#task');
    await expect.poll(() => typedIn(popup)).toBe('Read it');
    await desktop.press('Return');
    await panel.textOf('.status');
    await panel.focusOn('#task');
    await expect.poll(() => popup.isOpen()).toBe(false);
    await desktop.type('Thanks');
    await expect.poll(() => typedIn(panel)).toBe('Thanks');
    await desktop.press('alt+shift+q');
    await panel.textOf('.ending[data-reason=stopped]');
  });
});
