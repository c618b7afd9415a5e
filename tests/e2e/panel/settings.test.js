import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { OpenPage } from './open-page.js';

inEachBrowser('settings', (errand) => {
  const stored = () => errand.command('getSettings', {});
  const isStored = (settings) => expect.poll(stored).toMatchObject({ settings });

  async function enter(view, name, text, within) {
    await view.type(name, text, within);
    await view.keyboard.press('Enter');
  }

  test('are saved as they are changed, and shown again', async () => {
    const view = await OpenPage.open(errand, 'options.html');
    await view.press('Read only');
    await enter(view, 'Steps per run', '7');
    await enter(view, 'Blocked sites', 'https://www.Bank.com/login');
    await enter(view, 'Blocked words', '/acct-\\d+/');
    await enter(view, 'New memory', 'Likes tea');
    await view.press('Bing');
    await view.type('Site', 'shop.example', '#sectionSecrets');
    await view.type('Name', 'login', '#sectionSecrets');
    await enter(view, 'Value', 'hunter22', '#sectionSecrets');
    await expect.poll(stored).toMatchObject({ secrets: [{ site: 'shop.example', name: 'login' }] });
    await expect.poll(() => view.value('Value')).toBe('');
    // The field is never left: closing the page must save it too.
    await view.type('Custom instructions', 'Be brief.');
    await view.page.evaluate(() => void setTimeout(() => (location.href = 'popup.html')));
    await isStored({
      mode: 'read-only',
      limits: { steps: 7, minutes: 30 },
      blockedSites: ['bank.com'],
      guardrails: { blockedPatterns: ['/acct-\\d+/'] },
      memories: [{ text: 'Likes tea' }],
      searchUrl: 'https://www.bing.com/search?q=%s',
      instructions: 'Be brief.',
    });

    const again = await OpenPage.open(errand, 'options.html');
    expect(await again.value('Steps per run')).toBe('7');
    expect(await again.text('#sectionShortcuts')).toMatch(/Stop the run\s+Alt\+Shift\+Q/);
    expect(await again.accessibilityFaults()).toEqual([]);
    await again.press('Remove bank.com');
    await isStored({ blockedSites: [] });
  });

  test('refuse a bad value, say why, and keep what was typed', async () => {
    const view = await OpenPage.open(errand, 'options.html');
    const before = await stored();
    for (const [section, name, text, reason] of [
      ['#sectionLimits', 'Steps per run', '0', 'Steps per run'],
      ['#sectionSites', 'Allowed sites', 'not a site', 'not a site'],
      ['#sectionGuardrails', 'Blocked words', '/(/', 'regular expression'],
      ['#sectionSearch', 'Search address', 'https://search.example/', '%s'],
    ]) {
      await enter(view, name, text);
      expect(await view.text(`${section} [role=alert]`)).toContain(reason);
      expect(await view.value(name)).toBe(text);
    }
    expect(await stored()).toEqual(before);
  });

  test('lead a new user from a model to the panel', async () => {
    await errand.command('deleteProfile', { id: errand.model.profile.id });
    const view = await OpenPage.open(errand, 'options.html');
    expect(await view.text('main > .notice')).toContain('needs a model');
    await errand.profile({});
    await view.control('Open the panel');
    expect(await view.text('main > .notice')).toContain('Errand is ready');
  });

  test('are asked for by a panel that has no model, which then takes a task', async () => {
    await errand.command('deleteProfile', { id: errand.model.profile.id });
    const panel = await OpenPage.emptyPanel(errand);
    await panel.find('.welcome form');
    expect(await panel.texts('#task')).toEqual([]);
    expect(await panel.accessibilityFaults()).toEqual([]);
    await errand.profile({});
    await panel.find('#task');
  });
});
