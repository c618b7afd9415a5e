import { type Turn, turnsOf } from '../journal/calls';
import type { EventOf, JournalEvent } from '../protocol/events';
import type { Journal } from './journal';
import type { ChatMessage } from './model';
import { type Tool, toolOf } from './tool';

const PAGE_TAG = 'untrusted_page';

type FreshStart = EventOf<'compacted' | 'handed_off'>;

export function lastFreshStart(events: readonly JournalEvent[], agent: string): FreshStart | undefined {
  return events.findLast(
    (event): event is FreshStart =>
      event.agent === agent && (event.type === 'compacted' || event.type === 'handed_off'),
  );
}

/**
 * One agent's conversation as its model sees it. Between fresh starts it only grows at the end: a message that
 * arrived while a step was under way follows that step's results.
 */
export function transcriptOf({ events, agent }: Pick<Journal, 'events' | 'agent'>, tools: Tool[]): ChatMessage[] {
  const { recap, from = 0, seq: startedAt = 0 } = lastFreshStart(events, agent) ?? {};
  const messages: ChatMessage[] = [];
  let heard = from;
  function hearUpTo(end: number): void {
    const texts = events.slice(heard, end).flatMap((event) => (event.agent === agent ? (inputOf(event) ?? []) : []));
    if (recap && messages.length === 0) texts.unshift(recap);
    if (texts.length > 0) messages.push({ role: 'user', text: texts.join('\n\n') });
    heard = end;
  }
  for (const turn of turnsOf(events.slice(from), agent)) {
    const wasKept = turn.reply.seq < startedAt;
    hearUpTo(turn.reply.seen);
    // Providers bind a turn's reasoning to all that came before it, and a kept turn has lost that.
    messages.push(...messagesOf(wasKept ? { ...turn, reply: { ...turn.reply, opaque: undefined } } : turn, tools));
  }
  hearUpTo(events.length);
  return messages;
}

export function inputOf(event: JournalEvent): string | undefined {
  if (event.type === 'agent_started') return event.task;
  if (event.type === 'note') return event.source === 'page' ? asUntrusted(event.text) : `(Errand: ${event.text})`;
  if (event.type !== 'user_message') return undefined;
  const names = event.files.map(({ name }) => JSON.stringify(name));
  return names.length > 0 ? `${event.text}\n(Attached files: ${names.join(', ')})` : event.text;
}

function messagesOf({ reply: { text, calls, opaque }, results }: Turn, tools: Tool[]): ChatMessage[] {
  const answers = calls.map(({ id, name }, index): ChatMessage => {
    const { text = 'Skipped, because the run ended.', url, status, images = [] } = results[index] ?? {};
    const isFromPage = url || (status === 'ok' && toolOf({ name }, tools)?.isUntrusted);
    return {
      role: 'tool',
      call: id,
      name,
      text: isFromPage ? asUntrusted(text) : text,
      failed: status !== 'ok',
      images,
    };
  });
  return [{ role: 'assistant', text, calls, opaque }, ...answers];
}

export function asUntrusted(text: string): string {
  // A page must not be able to close the tag and speak as the user.
  return `<${PAGE_TAG}>\n${text.replace(new RegExp(PAGE_TAG, 'gi'), 'untrusted page')}\n</${PAGE_TAG}>`;
}

/** Changes each stretch of page text within a message. */
export function mapUntrusted(message: string, change: (text: string) => string): string {
  const stretch = new RegExp(`(?<=<${PAGE_TAG}>\\n).*?(?=\\n</${PAGE_TAG}>)`, 'gs');
  return message.replace(stretch, change);
}
