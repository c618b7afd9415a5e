// No driver can install from a store, so the browser is a stand-in here.
import { expect, test, vi } from 'vitest';
import { listenToInstall } from '../../../utils/host/commands/browser-ui';

const browser = vi.hoisted(() => ({}));
vi.mock('webextension-polyfill', () => ({ default: browser }));

test.each([
  ['install', 'normal', 1],
  ['install', 'development', 0],
  ['update', 'normal', 0],
])('an %s of a %s copy opens set-up %i times', async (reason, installType, times) => {
  browser.runtime = { onInstalled: { addListener: vi.fn() }, openOptionsPage: vi.fn() };
  browser.management = { getSelf: async () => ({ installType }) };
  listenToInstall();
  await browser.runtime.onInstalled.addListener.mock.calls[0][0]({ reason });
  expect(browser.runtime.openOptionsPage).toHaveBeenCalledTimes(times);
});
