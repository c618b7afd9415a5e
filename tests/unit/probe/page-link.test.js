import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PageGone, PageHung, PageLink } from '../../../utils/tabs/page-calls';

const browser = vi.hoisted(() => ({ scripting: {}, tabs: {}, runtime: {} }));
vi.mock('webextension-polyfill', () => ({ default: browser }));

const ADDRESS = { tabId: 1, frameId: 0 };

/** A page that answers `claim`, and nothing after it. */
function silentPage() {
  const page = { calls: [], notices: [] };
  browser.scripting.executeScript = async () => [];
  browser.tabs.connect = () => ({
    onMessage: { addListener: (listener) => Object.assign(page, { send: listener }) },
    onDisconnect: { addListener: (listener) => Object.assign(page, { go: listener }) },
    disconnect() {},
    postMessage({ id, call }) {
      if (call) page.calls.push(call);
      if (call === 'claim') page.send({ id, nextRef: 1, value: { url: 'http://a.test/', origin: '', recurring: [] } });
    },
  });
  return page;
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('a page that takes no script, as behind an open dialog, is reported as stuck', async () => {
  browser.scripting.executeScript = () => new Promise(() => {});
  const failure = PageLink.connect(ADDRESS, () => {}).catch((error) => error);
  await vi.runAllTimersAsync();
  expect(await failure).toBeInstanceOf(PageHung);
});

test.each([
  ['stops answering', PageHung, () => {}],
  ['goes away', PageGone, (page) => page.go()],
])('a call to a page that %s fails, and is not sent again', async (_, Kind, befall) => {
  const page = silentPage();
  const link = await PageLink.connect(ADDRESS, () => {});
  const failure = link.call('act', {}).catch((error) => error);
  befall(page);
  await vi.runAllTimersAsync();
  expect(await failure).toBeInstanceOf(Kind);
  expect(page.calls).toEqual(['claim', 'act']);
});

test('a malformed notice is dropped', async () => {
  const page = silentPage();
  await PageLink.connect(ADDRESS, (notice) => page.notices.push(notice));
  page.send({ notice: { type: 'approve', request: '1' } });
  page.send({ notice: { type: 'download' } });
  expect(page.notices).toEqual([{ type: 'download' }]);
});
