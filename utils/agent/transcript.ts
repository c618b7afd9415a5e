import { type Turn, turnsOf } from '../journal/calls';
import type { JournalEvent } from '../protocol/events';
import type { Message } from './model';

const PAGE_TAG = 'untrusted_page';

/**
 * One agent's conversation as its model sees it. It only ever grows at the end: a message that arrived while a step
 * was under way follows that step's results.
 */
export function transcriptOf(events: readonly JournalEvent[], agent: string): Message[] {
  const messages: Message[] = [];
  let heard = 0;
  function hearUpTo(end: number): void {
    const texts = events.slice(heard, end).flatMap((event) => (event.agent === agent ? (inputOf(event) ?? []) : []));
    if (texts.length > 0) messages.push({ role: 'user', text: texts.join('\n\n') });
    heard = end;
  }
  for (const turn of turnsOf(events, agent)) {
    hearUpTo(turn.reply.seen);
    messages.push(...messagesOf(turn));
  }
  hearUpTo(events.length);
  return messages;
}

function inputOf(event: JournalEvent): string | undefined {
  if (event.type === 'note') return event.source === 'page' ? asUntrusted(event.text) : `(Errand: ${event.text})`;
  if (event.type !== 'user_message') return undefined;
  const names = event.files.map(({ name }) => JSON.stringify(name));
  return names.length > 0 ? `${event.text}\n(Attached files: ${names.join(', ')})` : event.text;
}

function messagesOf({ reply: { text, calls, opaque }, results }: Turn): Message[] {
  const answers = calls.map(({ id, name }, index): Message => {
    const { text = 'Skipped, because the run ended.', url, status, images = [] } = results[index] ?? {};
    return { role: 'tool', call: id, name, text: url ? asUntrusted(text) : text, failed: status !== 'ok', images };
  });
  return [{ role: 'assistant', text, calls, opaque }, ...answers];
}

function asUntrusted(text: string): string {
  // A page must not be able to close the tag and speak as the user.
  return `<${PAGE_TAG}>\n${text.replace(new RegExp(PAGE_TAG, 'gi'), 'untrusted page')}\n</${PAGE_TAG}>`;
}
