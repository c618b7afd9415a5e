// Marks a run whose ending did not fit into a full database. `storage.local` has a quota of its own, and
// `storage.session` needs no disk. A content script could forge a mark, which would only keep a run from resuming.
import browser from 'webextension-polyfill';
import { lastOf } from '../journal/runs';
import type { JournalEvent } from '../protocol/events';

const areas = () => [browser.storage.local, browser.storage.session];

const keyOf = (conversation: string, events: JournalEvent[]) =>
  `ended:${conversation}:${lastOf(events, 'run_started')?.seq}`;

export async function markEnded(conversation: string, events: JournalEvent[]): Promise<void> {
  await Promise.allSettled(areas().map((area) => area.set({ [keyOf(conversation, events)]: true })));
}

export async function isMarkedEnded(conversation: string, events: JournalEvent[]): Promise<boolean> {
  const key = keyOf(conversation, events);
  return (await Promise.all(areas().map((area) => area.get(key)))).some((stored) => key in stored);
}
