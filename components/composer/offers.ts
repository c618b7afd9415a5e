import browser from 'webextension-polyfill';
import { z } from '../../utils/lib/zod';
import { draftKey } from '../../utils/protocol/updates';

/** Takes the text that the context menu or the address bar leaves for a window, now and from now on. */
export function takeOffers(windowId: number, onOffer: (text: string) => void): void {
  const key = draftKey(windowId);
  const { session } = browser.storage;

  async function take(): Promise<void> {
    const text = z
      .string()
      .optional()
      .parse((await session.get(key))[key]);
    if (text === undefined) return;
    await session.remove(key);
    onOffer(text);
  }

  // In turn, so that one offer is not taken twice.
  let taking = take();
  session.onChanged.addListener((changes) => {
    if (key in changes) taking = taking.then(take);
  });
}
