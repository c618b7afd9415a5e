// What outlives the background but not the browser. Content scripts cannot reach `storage.session`.
import browser from 'webextension-polyfill';
import { z } from '../lib/zod';
import { draftKey, unsentKey } from '../protocol/updates';

async function read(key: string): Promise<string | undefined> {
  const stored = await browser.storage.session.get(key);
  return z.string().optional().parse(stored[key]);
}

/** An id that changes when the browser restarts. */
export async function browserSessionId(): Promise<string> {
  const id = (await read('id')) ?? crypto.randomUUID();
  await browser.storage.session.set({ id });
  return id;
}

export const conversationOfWindow = (windowId: number): Promise<string | undefined> => read(`window:${windowId}`);

export function setConversationOfWindow(windowId: number, conversation: string | undefined): Promise<void> {
  const key = `window:${windowId}`;
  return conversation ? browser.storage.session.set({ [key]: conversation }) : browser.storage.session.remove(key);
}

export function offerDraft(windowId: number, text: string): Promise<void> {
  return browser.storage.session.set({ [draftKey(windowId)]: text });
}

export const hasUnsentText = async (windowId: number): Promise<boolean> =>
  Boolean(await read(unsentKey(windowId, 'panel')));
