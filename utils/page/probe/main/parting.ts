// A page may keep what an action queued until it is hidden or closed, which can be just after the run has let it go.
import { LATE_WINDOW_MS } from '../../../protocol/probe-marks';
import { HANDSHAKE } from '../wire';
import { serverUrl } from './addresses';
import { payloadOf } from './bodies';
import type { Judged } from './guard';
import { Patches } from './patches';

const PARTING_EVENTS = ['pagehide', 'visibilitychange', 'beforeunload', 'unload'];

export const isParting = (): boolean => PARTING_EVENTS.includes(window.event?.type ?? '');

/**
 * For a short while, or until the user or another run takes the page, drops what `isUnapproved` picks from the requests that the page
 * sends as it goes. Nobody is left to ask. Until the page is hidden or left, its functions are its own.
 */
export function guardParting(isUnapproved: (request: Judged) => boolean): void {
  const patches = new Patches();
  const end = () => patches.remove();
  AbortSignal.timeout(LATE_WINDOW_MS).addEventListener('abort', end);
  for (const type of ['pointerdown', 'keydown', HANDSHAKE]) patches.listen(window, type, end);

  function mustDrop(method: string, address: unknown, body?: unknown): boolean {
    if (!isParting()) return false;
    const url = serverUrl(address);
    return url !== undefined && isUnapproved({ method: method.toUpperCase(), url, body: payloadOf(body).shown });
  }

  // Chrome calls the page's `pagehide` listeners before ours, so the wrappers go on at the first sign, and stay.
  let isWrapped = false;
  function onParting(): void {
    if (isWrapped) return;
    isWrapped = true;
    const scope: Window = window;
    patches.wrap(Navigator.prototype, 'sendBeacon', (send, args) => mustDrop('POST', ...args) || send(...args));
    patches.wrap(scope, 'fetch', (fetch, [input, init]) => {
      const request = typeof input === 'object' && 'url' in input ? input : undefined;
      const isDropped = mustDrop(init?.method ?? request?.method ?? 'GET', request?.url ?? input, init?.body);
      return isDropped ? Promise.reject(new TypeError('Failed to fetch')) : fetch(input, init);
    });
  }
  // A listener for `unload` would keep the page out of the back-forward cache, and `pagehide` comes in the same task.
  for (const type of PARTING_EVENTS.filter((each) => each !== 'unload')) patches.listen(window, type, onParting);
}
