// A driver cannot restart Firefox with its tabs, so the browser is pretended here.
import { expect, test, vi } from 'vitest';
import browser from 'webextension-polyfill';
import { offerToResume } from '../../../utils/host/runs/restart';

const PAGE = 'https://bank.test/accounts';
const [WORK, HOME, NONE] = ['firefox-container-1', 'firefox-container-2', 'firefox-default'];
const NEW_TAB = 9;

test.each([
  [WORK, [NONE, HOME, WORK], 2],
  [undefined, [WORK, NONE], 1],
  [WORK, [NONE, HOME], NEW_TAB],
])('after a browser restart, a run of %s finds its page in %j and takes tab %i', async (container, restored, tab) => {
  const create = vi.fn(async () => ({ id: NEW_TAB }));
  browser.tabs = { create, query: async () => restored.map((cookieStoreId, id) => ({ id, url: PAGE, cookieStoreId })) };
  const addListener = (onLoad) => onLoad({ tabId: NEW_TAB, frameId: 0, url: PAGE });
  browser.webNavigation = { onCompleted: { addListener, removeListener() {} } };
  const conversation = { events: [{ type: 'run_started', url: PAGE }], cards: { waiting: () => [], ask() {} } };

  expect(await offerToResume(conversation, new AbortController().signal, container)).toBe(tab);
  expect(create.mock.calls).toEqual(tab === NEW_TAB ? [[{ url: PAGE, cookieStoreId: container }]] : []);
});
