import type { Browser, Page } from 'puppeteer-core';

export const BROWSER_NAMES = ['chromium', 'firefox'] as const;
export type BrowserName = (typeof BROWSER_NAMES)[number];

export const WINDOW = { width: 1280, height: 900 };
export const START_TIMEOUT_MS = 120_000;

export interface EngineOptions {
  executable: string;
  /** A build's folder. Firefox also takes a zip. */
  extension: string;
  profile: string;
  headed: boolean;
  /** Cuts the browser off the network: only loopback and these names, which lead to it, can be reached. */
  loopbackNames?: string[];
  env?: NodeJS.ProcessEnv;
}

/** A running browser with the extension loaded. It hides what differs between Chromium and Firefox. */
export interface Engine {
  browser: Browser;
  /** Resolves when the browser has quit, for whatever reason. */
  closed: Promise<unknown>;
  /** Loads one of the extension's own pages, such as `options.html`. */
  showExtensionPage(page: Page, path: string): Promise<void>;
  /** Opens the real side panel or sidebar in the window of `extensionPage`. */
  openPanel(extensionPage: Page): Promise<void>;
  closePanel(extensionPage: Page): Promise<void>;
  /** Ends the background as the browser does when it is idle. The next event starts it again. */
  stopBackground(): Promise<void>;
  close(): Promise<void>;
}

/** The blank tab that a browser starts with, or a new one if it has none. */
export async function firstTab(browser: Browser): Promise<Page> {
  return (await browser.pages())[0] ?? browser.newPage();
}
