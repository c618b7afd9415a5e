import type { Browser } from 'webextension-polyfill';

type ContentScriptApi = Pick<Browser, 'runtime'> & {
  dom?: { openOrClosedShadowRoot(element: Element): ShadowRoot | null };
};

/** Both browsers have it. Pages use no call that returns a promise, so they do without the polyfill's weight. */
declare const chrome: ContentScriptApi;

export const extension = (): ContentScriptApi => chrome;
