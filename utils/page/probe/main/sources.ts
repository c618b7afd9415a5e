// Requests that a page makes by giving an element its `src` or `href`.
import { endpointOf } from '../../../lib/addresses';
import { LOAD_PATIENCE_MS, STATIC_FILE } from '../../../protocol/probe-marks';
import { isOwnCode, isSameSite } from '../../../safety/requests/rate-request';
import { harmOfUrl } from '../../../safety/requests/url';
import { serverUrl } from './addresses';
import { isTrace } from './causes';
import type { Guard } from './guard';
import type { Probe } from './probe';

export function watchSources({ patches, causes, work }: Probe, guard: Guard): void {
  function mayBeCommand(url: string): boolean {
    if (guard.held.denials.has({ method: 'GET', url, body: '' })) return true;
    return isSameSite(url, location.href) && !STATIC_FILE.test(endpointOf(url)) && harmOfUrl(url) !== undefined;
  }

  /** Older pages send a command by an image, a hidden frame or JSONP. */
  function setUnlessHeld(set: () => void, address: unknown): void {
    const url = serverUrl(String(address));
    const stop = url && mayBeCommand(url) && guard.judge({ method: 'GET', url, body: '' }, causes.current).stop;
    if (stop) stop({ release: set });
    else set();
  }

  /** Code that a page loads as it needs it. The browser reports no request for a script that it has in memory. */
  function waitFor(script: HTMLScriptElement): void {
    if (!script.src || !isOwnCode(script.src, location.href)) return;
    const cause = causes.current;
    const job = work.startDeferred(cause, LOAD_PATIENCE_MS) ?? work.start(cause, `script ${endpointOf(script.src)}`);
    for (const ending of ['load', 'error']) script.addEventListener(ending, job.finish);
    // A script that is put into no document is never fetched.
    queueMicrotask(() => script.isConnected || job.finish());
  }

  /** A route may load its style sheet before it draws, or fetches its data. */
  function waitForSheet(link: HTMLLinkElement): void {
    const cause = causes.current;
    if (!isTrace(cause) || !isOwnCode(link.href, location.href)) return;
    const job = work.start({ ...cause, sure: false }, `sheet ${endpointOf(link.href)}`);
    causes.bind(link, job.cause);
    for (const ending of ['load', 'error']) link.addEventListener(ending, job.finish);
    queueMicrotask(() => (link.isConnected && link.rel === 'stylesheet' && !link.disabled) || job.finish());
  }

  patches.wrapSetter(HTMLLinkElement.prototype, 'href', (set, _, link) => {
    set();
    if (!link.isConnected) waitForSheet(link);
  });
  for (const { prototype } of [HTMLImageElement, HTMLIFrameElement])
    patches.wrapSetter(prototype, 'src', setUnlessHeld);
  patches.wrapSetter(HTMLScriptElement.prototype, 'src', (set, address, script) => {
    setUnlessHeld(set, address);
    waitFor(script);
  });
}
