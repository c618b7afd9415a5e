// Drives the extension as its own pages do: by commands sent from one of them.
import type { Page } from 'puppeteer-core';
import type { Browser as WebExtension } from 'webextension-polyfill';
import type { ReplyOf } from '../../utils/protocol/calls';
import { type Commands, commandReplySchema, commands, type SendCommand } from '../../utils/protocol/commands';
import { Failure } from '../../utils/protocol/failure';
import type { Engine } from './engine';

/** Exists where the functions given to `evaluate` run. Both browsers have it, with promises. */
declare const chrome: WebExtension;

export interface Remote {
  /** The extension page that we speak from. It stays in a tab behind the task's. */
  page: Page;
  command: SendCommand;
}

/** Takes over `tab`: by default the blank one that a browser starts with. */
export async function openRemote(engine: Engine, tab?: Page): Promise<Remote> {
  const page = tab ?? (await engine.browser.pages())[0] ?? (await engine.browser.newPage());
  await engine.showExtensionPage(page, 'options.html');

  const command: SendCommand = async (name, params) => {
    // As JSON text, since that is all that crosses unchanged in both browsers.
    const json = await page.evaluate(
      async (message) => JSON.stringify((await chrome.runtime.sendMessage(JSON.parse(message))) ?? null),
      JSON.stringify({ command: name, params }),
    );
    const reply = commandReplySchema.parse(JSON.parse(json));
    if ('error' in reply) throw new Failure(reply.error);
    return commands[name].reply.parse(reply.value) as ReplyOf<Commands, typeof name>;
  };
  return { page, command };
}
