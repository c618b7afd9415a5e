// The background's side of the recorder script.
import browser, { type Tabs } from 'webextension-polyfill';
import { msg, UserFailure } from '../../i18n/messages';
import { isWebUrl } from '../../lib/addresses';
import { ignore } from '../../lib/waiting';
import type { Settings } from '../../protocol/settings';
import type { RecorderOrder } from '../../protocol/teaching';
import { blockOn } from '../../safety/judge';
import { requireAccess } from '../../tabs/access';

export interface WebTab {
  id: number;
  url: string;
  title: string;
}

/** The window's front tab or, if that shows one of our own pages, the web page that was seen last. */
export async function tabInView(windowId: number, settings: Settings): Promise<WebTab> {
  const tabs = await browser.tabs.query({ windowId });
  const isOurs = ({ url = '' }: Tabs.Tab) => url.startsWith(browser.runtime.getURL('/'));
  const byRecency = tabs.toSorted((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0));
  const front = tabs.find((tab) => tab.active && !isOurs(tab));
  const { id, url = '', title = '' } = front ?? byRecency.find((tab) => isWebUrl(tab.url ?? '')) ?? {};
  if (id === undefined || !isWebUrl(url)) throw new UserFailure(msg('teachNoPage'));
  if (blockOn(url, settings)) throw new UserFailure(msg('teachBlocked'));
  await requireAccess(url);
  return { id, url, title };
}

export async function inject(tabId: number, frameId: number): Promise<void> {
  await browser.scripting.executeScript({
    target: { tabId, frameIds: [frameId] },
    files: ['/recorder.js'],
    injectImmediately: true,
  });
}

/** Puts the script into each frame of a tab that is not blocked, and gives those that took it. */
export async function injectEverywhere(tabId: number, settings: Settings): Promise<number[]> {
  const frames = (await browser.webNavigation.getAllFrames({ tabId }).catch(ignore)) ?? [];
  const injections = frames
    .filter(({ url }) => !blockOn(url, settings))
    .map(({ frameId }) => inject(tabId, frameId).then(() => frameId, ignore));
  return (await Promise.all(injections)).flatMap((frameId) => frameId ?? []);
}

/** To one frame, or to all. Gives the first answer, or undefined if the page has gone. */
export function order(tabId: number, message: RecorderOrder, frameId?: number): Promise<unknown> {
  return browser.tabs.sendMessage(tabId, message, { frameId }).catch(ignore);
}
