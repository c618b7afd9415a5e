import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Navigation } from '../../../utils/tabs/navigation';
import { BLANK, openTabAt } from '../../../utils/tabs/opening';

const browser = vi.hoisted(() => ({ tabs: {} }));
vi.mock('webextension-polyfill', () => ({ default: browser }));

// Both browsers have it, and Node 20 does not.
Promise.withResolvers ??= () => {
  const handles = {};
  return Object.assign(handles, { promise: new Promise((resolve) => Object.assign(handles, { resolve })) });
};

const ASKED = 'http://a.test/go';
const REDIRECTED = 'http://b.test/';

/** An API whose every event exists, and can be fired. */
function eventsApi() {
  const newEvent = (listeners = new Set()) => ({
    addListener: (listener) => listeners.add(listener),
    removeListener: (listener) => listeners.delete(listener),
    fire(details) {
      for (const listener of listeners) listener({ tabId: 1, frameId: 0, ...details });
    },
  });
  return new Proxy({}, { get: (events, name) => (events[name] ??= newEvent()) });
}

const request = (url, statusCode = 200, requestId = '1') => {
  browser.webRequest.onBeforeRequest.fire({ url, requestId });
  browser.webRequest.onHeadersReceived.fire({ url, requestId, statusCode, method: 'GET' });
};
const announce = (url) => browser.webNavigation.onBeforeNavigate.fire({ url });
const abort = (url) => browser.webNavigation.onErrorOccurred.fire({ url, error: 'Error code 2152398850' });
const commit = (url) => browser.webNavigation.onCommitted.fire({ url });
const parse = (url) => browser.webNavigation.onDOMContentLoaded.fire({ url });

/** Every order of two lists' items that keeps each list's own. */
function interleavings([one, ...ones], [other, ...others]) {
  if (!one || !other) return [[one, ...ones, other, ...others].filter(Boolean)];
  return [
    ...interleavings(ones, [other, ...others]).map((rest) => [one, ...rest]),
    ...interleavings([one, ...ones], others).map((rest) => [other, ...rest]),
  ];
}

const follow = () => new Navigation(1, { addEventListener() {} }, () => {});

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv('FIREFOX', 'true');
  Object.assign(browser, { webNavigation: eventsApi(), webRequest: eventsApi() });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

const OLD_PROCESS = ['announce asked', 'abort asked'];
const NEW_PROCESS = ['announce redirected', 'commit redirected', 'parse redirected'];

test.each(interleavings(OLD_PROCESS, NEW_PROCESS).map((order) => [order]))(
  'Firefox has arrived once the new page is parsed, and not before: %j',
  async (order) => {
    const navigation = follow();
    request(ASKED, 302);
    request(REDIRECTED);
    const onArrival = vi.fn();
    navigation.arrived(0).then(onArrival);
    for (const [index, report] of order.entries()) {
      const [kind, which] = report.split(' ');
      ({ announce, abort, commit, parse })[kind](which === 'asked' ? ASKED : REDIRECTED);
      await vi.advanceTimersByTimeAsync(1000);
      expect(onArrival).toHaveBeenCalledTimes(index >= order.indexOf('parse redirected') ? 1 : 0);
    }
    expect(navigation.since(0, 0)).toMatchObject({ url: REDIRECTED, stage: 'parsed', status: 200 });
  },
);

test('an answer with no page is given up, and the same address can then be loaded again', () => {
  const navigation = follow();
  announce(ASKED);
  request(ASKED, 204);
  abort(ASKED);
  expect(navigation.since(0, 0).stage).toBe('given-up');
  const { turn } = navigation;
  announce(ASKED);
  request(ASKED, 200, '2');
  expect(navigation.since(turn, 0)).toMatchObject({ stage: 'requested', status: 200 });
});

test.each([BLANK, ASKED])('a tab opened at %s is handed over once that page has loaded', async (url) => {
  browser.tabs.create = async () => ({ id: 1, status: 'complete' });
  const onOpen = vi.fn();
  openTabAt(url).then(onOpen);
  browser.webNavigation.onCompleted.fire({ url, tabId: 2 });
  if (url !== BLANK) browser.webNavigation.onCompleted.fire({ url: BLANK });
  await vi.advanceTimersByTimeAsync(1000);
  expect(onOpen).not.toHaveBeenCalled();
  browser.webNavigation.onCompleted.fire({ url });
  await vi.advanceTimersByTimeAsync(0);
  expect(onOpen).toHaveBeenCalledWith(1);
});
