import type { Page } from 'puppeteer-core';
import type { Browser as WebExtension } from 'webextension-polyfill';
import { UPDATES_PORT, type Update, updateSchema, type Watch } from '../../utils/protocol/updates';

/** Exists where the functions given to `evaluate` run. */
declare const chrome: WebExtension;

/** An empty answer comes this often, so that no call to the driver times out. */
const LONGEST_POLL_MS = 20_000;

/** The updates on one port, until the background closes it or `signal` aborts. */
export async function* readUpdates(page: Page, watch: Watch, signal: AbortSignal): AsyncGenerator<Update> {
  const mailbox = await page.evaluateHandle(openMailbox, UPDATES_PORT, watch);
  const hangUp = () => mailbox.evaluate((box) => box.hangUp()).catch(() => {});
  signal.addEventListener('abort', hangUp);
  try {
    while (!signal.aborted) {
      const { updates, open } = await mailbox.evaluate((box, ms) => box.take(ms), LONGEST_POLL_MS);
      for (const update of updates) yield updateSchema.parse(JSON.parse(update));
      if (!open) return;
    }
  } finally {
    signal.removeEventListener('abort', hangUp);
    await hangUp();
  }
}

/** Runs in the extension's page, so it can use nothing from this module. */
function openMailbox(name: string, watch: Watch) {
  const port = chrome.runtime.connect({ name });
  const updates: string[] = [];
  let open = true;
  let wake: (() => void) | undefined;
  port.onMessage.addListener((update) => {
    updates.push(JSON.stringify(update));
    wake?.();
  });
  port.onDisconnect.addListener(() => {
    open = false;
    wake?.();
  });
  port.postMessage(watch);

  return {
    async take(ms: number) {
      if (open && updates.length === 0) {
        await new Promise<void>((resolve) => {
          wake = resolve;
          setTimeout(resolve, ms);
        });
      }
      return { updates: updates.splice(0), open };
    },
    hangUp() {
      port.disconnect();
      open = false;
      wake?.();
    },
  };
}
