import browser, { type Tabs } from 'webextension-polyfill';
import { Changes, listen } from '../lib/waiting';
import { TOP_FRAME } from './page-calls';

export const BLANK = 'about:blank';
const FIRST_PAGE_PATIENCE_MS = 10_000;

/**
 * Opens a tab and waits for its first page, whose arrival would otherwise be taken for that of the next.
 * The tab's status is no guide: Firefox calls a new tab complete before it has begun to load.
 */
export async function openTabAt(url: string, options: Tabs.CreateCreatePropertiesType = {}): Promise<number> {
  const loaded = new Set<number | undefined>();
  const changes = new Changes();
  const done = new AbortController();
  listen(done.signal, browser.webNavigation.onCompleted, (page) => {
    if (page.frameId === TOP_FRAME && (page.url === BLANK) === (url === BLANK)) loaded.add(page.tabId);
    changes.changed();
  });
  try {
    const { id } = await browser.tabs.create({ url, ...options });
    if (id === undefined) throw new Error('The browser gave the new tab no id.');
    await changes.until(() => loaded.has(id), FIRST_PAGE_PATIENCE_MS);
    return id;
  } finally {
    done.abort();
  }
}
