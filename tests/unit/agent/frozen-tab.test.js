import { expect, test, vi } from 'vitest';
import browser from 'webextension-polyfill';
import { wake } from '../../../utils/tabs/opening';

// No extension API freezes a tab, so the browser is pretended here.
test.each([
  [true, [7, 3]],
  [false, []],
])("a tab that is frozen: %s is brought to the front, and the user's tab after it", async (frozen, activated) => {
  browser.tabs = { get: async () => ({ frozen, windowId: 1 }), query: async () => [{ id: 3 }], update: vi.fn() };
  await wake(7);
  expect(browser.tabs.update.mock.calls).toEqual(activated.map((id) => [id, { active: true }]));
});
