import browser, { type Tabs } from 'webextension-polyfill';
import { Changes, listen, sleep } from '../lib/waiting';
import { TOP_FRAME } from './page-calls';

export const BLANK = 'about:blank';
const FIRST_PAGE_PATIENCE_MS = 10_000;
const POLL_MS = 20;

/** The tab's status is no guide: Firefox calls a new tab complete before it has begun to load. */
async function untilLoaded(start: () => Promise<number>, isAwaited: (url: string) => boolean): Promise<number> {
  const loaded = new Set<number | undefined>();
  const changes = new Changes();
  const done = new AbortController();
  listen(done.signal, browser.webNavigation.onCompleted, (page) => {
    if (page.frameId === TOP_FRAME && isAwaited(page.url)) loaded.add(page.tabId);
    changes.changed();
  });
  try {
    const id = await start();
    await changes.until(() => loaded.has(id), FIRST_PAGE_PATIENCE_MS);
    return id;
  } finally {
    done.abort();
  }
}

/** In Firefox a tab's container holds its logins, so a tab outside it would act as another account. */
export const containerOf = (tab: Pick<Tabs.Tab, 'cookieStoreId'> | undefined): string | undefined =>
  tab?.cookieStoreId?.startsWith('firefox-container-') ? tab.cookieStoreId : undefined;

/** That of the tab that the user is looking at. */
export async function containerInFront(): Promise<string | undefined> {
  const [tab] = await browser.tabs.query({ active: true, lastFocusedWindow: true });
  return containerOf(tab);
}

/** Opens a tab and waits for its first page, whose arrival would otherwise be taken for that of the next. */
export function openTabAt(
  url: string,
  { cookieStoreId, ...options }: Tabs.CreateCreatePropertiesType = {},
): Promise<number> {
  async function create(): Promise<number> {
    // Chrome refuses the very name of this option.
    const { id } = await browser.tabs.create({ url, ...options, ...(cookieStoreId && { cookieStoreId }) });
    if (id === undefined) throw new Error('The browser gave the new tab no id.');
    return id;
  }
  return untilLoaded(create, (loaded) => (loaded === BLANK) === (url === BLANK));
}

/** To save memory or power, a browser unloads a tab that is out of sight, or freezes it. No script runs in either. */
export async function wake(tabId: number): Promise<void> {
  const tab = await browser.tabs.get(tabId);
  if (tab.discarded) {
    await untilUnloaded(tabId);
    const reload = () => browser.tabs.reload(tabId).then(() => tabId);
    await untilLoaded(reload, (loaded) => (loaded === BLANK) === (tab.url === BLANK));
  } else if (Reflect.get(tab, 'frozen')) {
    // Only coming to the front thaws a tab and keeps its state.
    const [front] = await browser.tabs.query({ windowId: tab.windowId, active: true });
    await browser.tabs.update(tabId, { active: true });
    if (front) await browser.tabs.update(front.id, { active: true });
  }
}

/** Chrome unloads a tab by loading an empty document. Reloaded before that ends, the tab passes for unloaded for good. */
async function untilUnloaded(tabId: number): Promise<void> {
  const deadline = Date.now() + FIRST_PAGE_PATIENCE_MS;
  while (Date.now() < deadline && (await browser.tabs.get(tabId)).status === 'loading') await sleep(POLL_MS);
}
