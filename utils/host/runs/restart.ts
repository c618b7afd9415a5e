import browser from 'webextension-polyfill';
import { isRestart } from '../../journal/cards';
import { isWebUrl } from '../../lib/addresses';
import type { JournalEvent } from '../../protocol/events';
import { harmOfUrl } from '../../safety/requests/url';
import { BLANK, containerOf, openTabAt } from '../../tabs/opening';
import type { Conversation } from '../conversations/conversation';

/** After a browser restart, asks whether to go on, and finds the page again. Resolves with its tab. */
export async function offerToResume(
  conversation: Conversation,
  signal: AbortSignal,
  container?: string,
): Promise<number> {
  const { cards } = conversation;
  const outdated = cards.waiting().filter((raised) => !isRestart(raised));
  await Promise.all(outdated.map(({ id }) => cards.expire(id)));
  await cards.ask(conversation.journal, { kind: 'handover', cause: 'restart' }, signal);
  signal.throwIfAborted();

  const url = lastPageOf(conversation.events);
  const restored = await browser.tabs.query({ status: 'complete', discarded: false });
  return (
    restored.find((tab) => tab.url === url && containerOf(tab) === container)?.id ??
    openTabAt(url, { cookieStoreId: container })
  );
}

/** Opening an address that acts would repeat the action. */
function lastPageOf(events: JournalEvent[]): string {
  const urls = events.flatMap((event) => ('url' in event && event.url && !event.parent ? [event.url] : []));
  return urls.findLast((url) => isWebUrl(url) && !harmOfUrl(url)) ?? BLANK;
}
