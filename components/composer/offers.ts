import browser from 'webextension-polyfill';
import { serialQueue } from '../../utils/lib/serial-queue';
import { z } from '../../utils/lib/zod';
import { draftKey } from '../../utils/protocol/updates';

/** Takes the text that the context menu or the address bar leaves for a window, now and from now on. */
export function takeOffers(windowId: number, onOffer: (text: string) => void): void {
  const key = draftKey(windowId);
  const { session } = browser.storage;

  async function take(): Promise<void> {
    const { data: text } = z.string().safeParse((await session.get(key))[key]);
    if (text === undefined) return;
    await session.remove(key);
    onOffer(text);
  }

  // In turn, so that one offer is not taken twice.
  const inTurn = serialQueue();
  void inTurn(take);
  session.onChanged.addListener((changes) => key in changes && void inTurn(take));
}
