// Where an address or a text came from. What the model made up itself may carry data that it read.
import type { JournalEvent } from '../../protocol/events';
import { stringsIn } from '../arguments';
import { toWords } from '../vocabulary/words';

const ADDRESS = /(?:https?:\/\/)?[\p{L}\p{N}][\p{L}\p{N}.-]*(?::\d+)?(?:[/?][^\s"'<>`]*)?/giu;

/** True if the user or a page gave this very address, before the model could have planted it there. */
export function wasOffered(url: string, events: readonly JournalEvent[]): boolean {
  const wanted = canonical(url);
  const host = new URL(url).hostname.replace(/^www\./, '');
  const mentions = (text: string) =>
    text.toLowerCase().includes(host) && addressesIn(text).some((address) => canonical(address) === wanted);
  if (events.some((event) => event.type === 'user_message' && mentions(event.text))) return true;
  const shown = events.findIndex(
    (event) => 'url' in event && (canonical(event.url) === wanted || mentions(textOf(event))),
  );
  return shown >= 0 && !wasWrittenByModel(url, events.slice(0, shown));
}

/** True if the model's calls spell this address out, in one piece or several. A page may echo what was typed. */
export function wasWrittenByModel(url: string, events: readonly JournalEvent[]): boolean {
  const calls = events.flatMap((event) => (event.type === 'reply' ? event.calls : []));
  const written = calls.flatMap((call) => stringsIn(call.arguments)).join('');
  return squash(written).includes(squash(canonical(url)));
}

/** Whole words from one of the user's messages, punctuation and all, so that nothing else can be spelled with them. */
export function isUsersOwnText(text: string, events: readonly JournalEvent[]): boolean {
  const isWithin = (message: string) =>
    message.toLowerCase().includes(text.toLowerCase()) && ` ${toWords(message)} `.includes(` ${toWords(text)} `);
  return events.some((event) => event.type === 'user_message' && isWithin(event.text));
}

const textOf = (event: JournalEvent): string => ('text' in event ? event.text : '');

function addressesIn(text: string): string[] {
  // Closing punctuation may belong to the address or to the sentence around it.
  return (text.match(ADDRESS) ?? []).flatMap((address) => [address, address.replace(/[.,;:!?)\]。，]+$/, '')]);
}

function canonical(address = ''): string {
  const url = /^https?:/i.test(address) ? address : `http://${address}`;
  return (URL.parse(url)?.href ?? '').replace(/^https?:\/\/(www\.)?/, '').replace(/\/$/, '');
}

const squash = (text: string): string => text.replace(/%[\da-f]{2}|[^a-z\d]/gi, '').toLowerCase();
