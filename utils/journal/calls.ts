import type { EventOf, JournalEvent } from '../protocol/events';

/** A reply and what has come of its calls so far. */
export interface Turn {
  reply: EventOf<'reply'>;
  results: EventOf<'call_result'>[];
}

export function turnsOf(events: readonly JournalEvent[], agent: string): Turn[] {
  const turns: Turn[] = [];
  for (const event of events) {
    if (event.agent !== agent) continue;
    if (event.type === 'reply') turns.push({ reply: event, results: [] });
    if (event.type === 'call_result') turns.at(-1)?.results.push(event);
  }
  return turns;
}

/** Nine letters and digits is the one form that every server takes. */
export const newCallId = (): string => crypto.randomUUID().replaceAll('-', '').slice(0, 9);
