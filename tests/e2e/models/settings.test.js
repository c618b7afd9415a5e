import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';

/** Firefox's driver cannot send input to an extension's page, so the form is worked from inside. */
function formOn(page) {
  const until = (work, ...args) => expect.poll(() => page.evaluate(work, ...args)).toBe(true);
  return {
    set: (name, value) =>
      until(
        (name, value) => {
          const field = document.querySelector(`.profile-form [name="${name}"]`);
          if (field) field.value = value;
          for (const type of ['input', 'change']) field?.dispatchEvent(new Event(type, { bubbles: true }));
          return field !== null;
        },
        name,
        value,
      ),
    press: (name) =>
      until((name) => {
        const buttons = [...document.querySelectorAll('button:enabled')];
        const button = buttons.find((each) => (each.ariaLabel ?? each.textContent) === name);
        button?.click();
        return button !== undefined;
      }, name),
    shows: (text) => expect.poll(() => page.evaluate(() => document.body.textContent)).toContain(text),
  };
}

inEachBrowser('the model settings', (errand) => {
  const saved = () => errand.command('getSettings', {});

  test('set up a server from a pasted address and key, name a wrong key, and delete it again', async () => {
    const { model } = errand;
    model.key = 'right-key';
    model.script = () => ({ calls: [['finish', { answer: 'OK' }]] });
    await errand.command('deleteProfile', { id: model.profile.id });
    const form = formOn(await errand.openExtensionPage('options.html'));

    await form.set('provider', 'custom');
    await form.set('baseUrl', ` ${model.baseUrl.replace('http://', '')}/chat/completions/ `);
    await form.set('key', 'wrong-key');
    await form.press('List models');
    await form.shows('refused the API key');

    await form.set('key', ' right-key ');
    await form.press('List models');
    await form.shows('Models on the server: 1');
    await form.set('contextWindow', '8000');
    await form.set('inputPrice', '0.5');
    await form.set('outputPrice', '2');
    await form.press('Test');
    await form.shows('works. Errand will use a window of 8,000 tokens.');
    await form.press('Save');

    await form.press(`Edit ${model.profile.model}`);
    const { settings, keyed } = await saved();
    const price = { input: 0.5, cached: 0.5, output: 2 };
    expect(settings.profiles).toMatchObject([{ baseUrl: model.baseUrl, model: model.profile.model, price }]);
    expect(keyed).toEqual([settings.activeProfile]);
    await form.press('Test');
    await form.shows('works.');

    await form.press('Delete this model and its key');
    await form.press('Delete for good');
    await expect.poll(saved).toMatchObject({ settings: { profiles: [] }, keyed: [] });
  });
});
