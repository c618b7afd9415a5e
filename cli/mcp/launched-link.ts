import { once } from 'node:events';
import { Failure, messageOf } from '../../utils/lib/failure';
import { Conversation } from '../browser/conversation';
import type { Engine } from '../browser/engine';
import { launchBrowser } from '../browser/launch';
import { openRemote } from '../browser/remote';
import { ensureBuilt } from '../build';
import type { Link } from '../clients/link';
import { catchDownloads } from '../task/downloads';
import { lendSettings } from '../task/lend';
import type { LaunchedOptions } from './options';
import { answerUnattended } from './unattended';

/** Starts a browser for one client. Its cards are answered here or in its panel, and never by the client. */
export async function launchFor(
  options: LaunchedOptions,
  out: string | undefined,
  closed: AbortSignal,
  interrupted: AbortSignal,
): Promise<Link> {
  closed.throwIfAborted();
  await Promise.race([ensureBuilt(options.browser), once(closed, 'abort')]);
  closed.throwIfAborted();
  const engine = await launchBrowser(options.browser, { headed: options.headed, profile: options.profile });
  try {
    return await linkTo(engine, options, out, interrupted);
  } catch (error) {
    await engine.close();
    throw error;
  }
}

async function linkTo(
  engine: Engine,
  options: LaunchedOptions,
  out: string | undefined,
  interrupted: AbortSignal,
): Promise<Link> {
  const { allowedSites, secrets, model, profile } = options;
  const { browser } = engine;
  const remote = await openRemote(engine);
  const takeBack = await lendSettings(remote, { model, limits: {}, secrets, profile });
  if (options.headed) await engine.openPanel(remote.page);
  const deliverDownloads =
    out && options.browser === 'chromium' ? await catchDownloads(browser, out, interrupted) : undefined;
  const isOpen = () => browser.connected && !remote.page.isClosed();

  return {
    get isOpen() {
      return isOpen();
    },
    send: (request) =>
      remote.command('relayClient', { request, allowedSites }).catch((error) => {
        throw error instanceof Failure ? error : new Failure(`Lost touch with the browser: ${messageOf(error)}`);
      }),
    follow(id) {
      const conversation = new Conversation(remote, id);
      answerUnattended(conversation, options);
      return conversation;
    },
    async close() {
      try {
        await deliverDownloads?.();
        if (profile && isOpen()) await remote.command('dismissClient', {});
      } finally {
        await takeBack();
        await engine.close();
      }
    },
  };
}
