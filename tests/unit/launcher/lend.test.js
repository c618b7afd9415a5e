import { expect, test } from 'vitest';
import { chooseModel } from '../../../cli/common/model-choice';
import { lendSettings } from '../../../cli/task/lend';
import { modelHandlers } from '../../../utils/host/commands/models';
import { settingsSchema } from '../../../utils/protocol/settings';
import { Keys } from '../../../utils/store/keys';
import { catchStderr, scratchFolder } from './scratch.js';

function record(current) {
  return {
    current,
    async update(change) {
      this.current = change(this.current);
    },
  };
}

/** Stands in for a browser with a lasting profile. */
function browserWith(secrets = []) {
  const store = { settings: record(settingsSchema.parse({})), keys: new Keys(record([])) };
  const browser = { ...store, secrets, isOpen: true, profile: scratchFolder() };
  const handlers = {
    ...modelHandlers(store),
    getSettings: () => ({ settings: store.settings.current, secrets: [...secrets] }),
    saveSettings: ({ changes }) => store.settings.update((settings) => ({ ...settings, ...changes })),
    saveSecret: (secret) => secrets.push(secret),
    deleteSecret: ({ name }) => secrets.splice(0, Infinity, ...secrets.filter((saved) => saved.name !== name)),
  };
  async function command(name, params) {
    if (!browser.isOpen) throw new Error('Target closed');
    return handlers[name](params);
  }
  browser.lend = (what) => lendSettings({ command }, { limits: {}, secrets: [], profile: browser.profile, ...what });
  return browser;
}

test('a call without a key keeps the saved one, for its own origin alone', async () => {
  const { lend, keys } = browserWith();
  const at = (baseUrl, env = {}) => chooseModel({ baseUrl, model: 'small' }, env);
  await lend({ model: at('http://a.test/v1', { OPENAI_API_KEY: 'saved' }) });
  for (const [baseUrl, key] of [
    ['http://b.test/v1', undefined],
    ['http://a.test/v1', 'saved'],
  ]) {
    await lend({ model: at(baseUrl) });
    expect(keys.get(at(baseUrl).profile)).toBe(key);
  }
});

test('what was lent to a browser that closed first is taken back at the next start', async () => {
  const stderr = catchStderr();
  const own = { site: 'a.test', name: 'own', value: 'my own word' };
  const browser = browserWith([own]);
  const { limits } = browser.settings.current;
  const takeBack = await browser.lend({ limits: { steps: 3 }, secrets: [{ ...own, name: 'lent' }] });
  browser.isOpen = false;
  await takeBack();
  expect(stderr()).toContain(`secrets are still in ${browser.profile}`);

  browser.isOpen = true;
  await browser.lend({});
  expect(browser.secrets).toEqual([own]);
  expect(browser.settings.current.limits).toEqual(limits);
});
