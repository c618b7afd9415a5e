// Drives the extension as its own pages do: by commands sent from one of them.
import type { Page } from 'puppeteer-core';
import type { Browser as WebExtension } from 'webextension-polyfill';
import { unwrap } from '../../utils/i18n/command-reply';
import { commandReplySchema, type SendCommand } from '../../utils/protocol/commands';
import { type Engine, firstTab } from './engine';

/** Exists where the functions given to `evaluate` run. Both browsers have it, with promises. */
declare const chrome: WebExtension;

export interface Remote {
  /** The extension page that we speak from. It stays in a tab behind the task's. */
  page: Page;
  command: SendCommand;
}

/** Takes over `tab`: by default the blank one that a browser starts with. */
export async function openRemote(engine: Engine, tab?: Page): Promise<Remote> {
  const page = tab ?? (await firstTab(engine.browser));
  await engine.showExtensionPage(page, 'options.html');

  const command: SendCommand = async (name, params) => {
    // As JSON text, since that is all that crosses unchanged in both browsers.
    const json = await page.evaluate(
      async (message) => JSON.stringify((await chrome.runtime.sendMessage(JSON.parse(message))) ?? null),
      JSON.stringify({ command: name, params }),
    );
    return unwrap(name, commandReplySchema.parse(JSON.parse(json)));
  };
  return { page, command };
}
