import { wordsIn } from '../journal/cards';
import { hostOf } from '../lib/addresses';
import { fold } from '../lib/search';
import { z } from '../lib/zod';
import { filesOf, type JournalEvent } from '../protocol/events';
import { listingSchema, MAX_TITLE_LENGTH } from '../protocol/history';

/** Of one conversation, so that a search can read every head at once. */
const MAX_SEARCHED_LENGTH = 50_000;

/** An index over a conversation's events, its title, and what its agents know of their tabs. */
export const headSchema = listingSchema.extend({
  /** Its messages, what was typed on cards, its answers and starting addresses, folded for search. */
  words: z.string().default(''),
  /** The ids of its blobs. */
  files: z.array(z.string()).default([]),
  /** Tab ids mean something only within the browser session that they came from. */
  browserSession: z.string().optional(),
  /** By agent id. */
  workspaces: z.record(z.string(), z.unknown()).default({}),
});
export type Head = z.infer<typeof headSchema>;

export function changesHead(event: JournalEvent): boolean {
  if (event.type === 'card_closed') return Boolean(wordsIn(event.answer));
  return ['run_started', 'user_message', 'run_ended'].includes(event.type) || filesOf(event).length > 0;
}

export function headAfter(head: Head, event: JournalEvent): Head {
  const files = [...new Set([...head.files, ...filesOf(event).map(({ id }) => id)])];
  const after = (changes: Partial<Head>, text: string) => {
    const words = `${head.words} ${fold(text)}`.slice(0, MAX_SEARCHED_LENGTH);
    return { ...head, ...changes, files, words, updatedAt: event.at };
  };
  switch (event.type) {
    case 'run_started':
      return after({ state: 'running', url: event.url }, hostOf(event.url));
    case 'user_message':
      return after({ title: head.title || titleFrom(event.text) }, event.text);
    case 'card_closed':
      return after({}, wordsIn(event.answer) ?? '');
    case 'run_ended':
      return after({ state: 'idle' }, 'answer' in event.ending ? event.ending.answer : '');
    default:
      return { ...head, files };
  }
}

export function matches({ title, words }: Head, query: string): boolean {
  const text = `${fold(title)} ${words}`;
  return fold(query)
    .split(' ')
    .every((word) => text.includes(word));
}

const titleFrom = (message: string): string => message.replace(/\s+/g, ' ').slice(0, MAX_TITLE_LENGTH).toWellFormed();
