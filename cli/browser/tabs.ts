import { setTimeout as sleep } from 'node:timers/promises';
import type { JSHandle, Page } from 'puppeteer-core';
import type { Browser as WebExtension } from 'webextension-polyfill';
import { Failure, messageOf } from '../../utils/lib/failure';

/** Exists where the functions given to `evaluate` run. */
declare const chrome: WebExtension;

const POLL_MS = 20;
const RESPONSE_TIMEOUT_MS = 30_000;
/** A page that has arrived may never finish loading. It is usable long before. */
const LOAD_PATIENCE_MS = 5000;
/** A navigation that gave way to another, in Chromium's words and in Firefox's. */
const SUPERSEDED = /ERR_ABORTED|2152398850/;

/** Opens tabs through the extension's page, so that the driver never touches the pages in them. */
export class Tabs {
  private constructor(private readonly loadErrors: JSHandle<Map<number, string>>) {}

  static async from(page: Page): Promise<Tabs> {
    const loadErrors = await page.evaluateHandle(() => {
      const errors = new Map<number, string>();
      chrome.webNavigation.onErrorOccurred.addListener((details) => {
        if (details.frameId === 0 && 'error' in details) errors.set(details.tabId, String(details.error));
      });
      return errors;
    });
    return new Tabs(loadErrors);
  }

  /** Opens `url` in a new tab in front, waits for it to load, and gives the tab's id. */
  async open(url: string): Promise<number> {
    let id: number | undefined;
    try {
      id = await this.loadErrors.evaluate(async (_, url) => Number((await chrome.tabs.create({ url })).id), url);
      await this.#waitForLoad(id, url);
      return id;
    } catch (error) {
      if (id !== undefined) await this.close(id);
      throw new Failure(`Could not open ${url} (${messageOf(error)}). Check the address, and that its server is up.`);
    }
  }

  /** Does not wait for the tab to go: its page may object, or the user may have closed it. */
  async close(id: number): Promise<void> {
    await this.loadErrors.evaluate((_, id) => void chrome.tabs.remove(id).catch(() => {}), id);
  }

  async #waitForLoad(id: number, url: string): Promise<void> {
    const started = Date.now();
    let arrived: number | undefined;
    for (;;) {
      const tab = await this.loadErrors.evaluate(async (errors, id) => {
        const { status, url } = await chrome.tabs.get(id);
        return { status, url, error: errors.get(id) };
      }, id);
      if (tab.error && !SUPERSEDED.test(tab.error)) throw new Error(tab.error);
      // A new tab is blank, and may call itself complete, until its page arrives.
      if (url.startsWith('about:') || (tab.url && tab.url !== 'about:blank')) arrived ??= Date.now();
      if (arrived && (tab.status === 'complete' || Date.now() - arrived > LOAD_PATIENCE_MS)) return;
      if (!arrived && Date.now() - started > RESPONSE_TIMEOUT_MS) throw new Error('no page came within 30 s');
      await sleep(POLL_MS);
    }
  }
}
