import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { z } from '../../utils/lib/zod';
import { type Conversation, followConversation } from './conversation';

export const tabSchema = z.object({
  id: z.int(),
  windowId: z.int(),
  active: z.boolean(),
  title: z.string().default(''),
  url: z.string().default(''),
});
export type Tab = z.infer<typeof tabSchema>;

/** The browser window that a panel or a popup belongs to. */
export interface OwnWindow {
  id: number;
  conversation: Conversation;
  /** The tabs of every window. */
  tabs: ReadonlySignal<Tab[]>;
  activeTab: ReadonlySignal<Tab | undefined>;
  /** The one that the conversation works in, or last worked in, while that is open. */
  conversationTab: ReadonlySignal<Tab | undefined>;
}

async function listTabs(): Promise<Tab[]> {
  return (await browser.tabs.query({})).flatMap((tab) => tabSchema.safeParse(tab).data ?? []);
}

async function currentWindowId(): Promise<number> {
  return z.int().parse((await browser.windows.getCurrent()).id);
}

/** Known beforehand, since Firefox opens its sidebar only before the first `await` of a press. */
export function useWindowId(): number | undefined {
  const [id, setId] = useState<number>();
  useEffect(() => void currentWindowId().then(setId), []);
  return id;
}

export async function followOwnWindow(): Promise<OwnWindow> {
  const [id, firstTabs] = await Promise.all([currentWindowId(), listTabs()]);
  const tabs = signal(firstTabs);

  async function refresh(): Promise<void> {
    tabs.value = await listTabs();
  }

  browser.tabs.onActivated.addListener(refresh);
  browser.tabs.onCreated.addListener(refresh);
  browser.tabs.onAttached.addListener(refresh);
  browser.tabs.onRemoved.addListener((closed) => {
    // Firefox still lists a tab while it reports its removal.
    tabs.value = tabs.value.filter((tab) => tab.id !== closed);
  });
  browser.tabs.onUpdated.addListener((_tab, { title, url }) => {
    if (title || url) void refresh();
  });
  const conversation = followConversation({ windowId: id });
  return {
    id,
    conversation,
    tabs,
    activeTab: computed(() => tabs.value.find((tab) => tab.active && tab.windowId === id)),
    conversationTab: computed(() => tabs.value.find((tab) => tab.id === conversation.live.value.tab)),
  };
}

export async function showTab({ id, windowId }: Tab): Promise<void> {
  await Promise.all([browser.tabs.update(id, { active: true }), browser.windows.update(windowId, { focused: true })]);
}
