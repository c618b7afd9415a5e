import type { ToolSpec } from '../../agent/model';
import type { Call } from '../../protocol/events';
import type { RawReply } from '../wires/wire';
import { repairCall } from './repair';
import { MOST_CALLS } from './runaway';
import { splitThinking, withoutThinking } from './thinking';
import { mentionsCall, parseTrailing, parseWritten } from './written';

/** Why a reply cannot be used, and how the model is asked to do better. */
export const FAULTS = {
  cut: 'Your reply was cut off, so none of it ran. Reply again, much more briefly, with one tool call.',
  crowded: `Your reply had more than ${MOST_CALLS} calls, so none of them ran. Send at most ${MOST_CALLS} at once.`,
  garbled: 'Your tool call was malformed, so it did not run. Send one call again, with valid JSON arguments.',
  mixed:
    'Nothing ran: a tool call that is incomplete or inside other text is ignored. If you meant it, send that call alone. If you were answering, call finish.',
  empty: 'Your reply held no action. Call one tool, or call finish with your answer.',
};

export type Reading = { text: string; calls: Call[] } | { fault: keyof typeof FAULTS };

/** A call counts only when, thinking aside, it is all that was said: one inside prose may be quoted from a page. */
function writtenCalls(text: string, tools: ToolSpec[]): Call[] | undefined {
  const { thinking, answer, doubt } = splitThinking(text);
  if (doubt === 'unclosed') return parseTrailing(thinking, tools);
  return parseWritten(text, tools) ?? parseWritten(answer || thinking, tools);
}

/** What a reply says and calls, or why it must be asked for again. */
export function interpret(reply: RawReply, tools: ToolSpec[]): Reading {
  const text = withoutThinking(reply.text);
  if (tools.length === 0) return { text, calls: [] };
  if (reply.flaw) return { fault: reply.flaw };

  const isNative = reply.calls.length > 0;
  const calls = isNative ? reply.calls : writtenCalls(reply.text, tools);
  if (calls) {
    const named = calls.filter(({ name }) => name.trim()).flatMap((call) => repairCall(call, tools));
    if (Math.max(calls.length, named.length) > MOST_CALLS) return { fault: 'crowded' };
    return named.length > 0 ? { text: isNative ? text : '', calls: named } : { fault: 'empty' };
  }
  if (mentionsCall(text || reply.text, tools)) return { fault: 'mixed' };
  return text ? { text, calls: [] } : { fault: 'empty' };
}

/** The part of a reply under way that is worth showing: neither thinking nor a written call. */
export function draftOf(text: string): string {
  const draft = withoutThinking(text);
  return /^(<|[{[]|```)/.test(draft) ? '' : draft;
}
