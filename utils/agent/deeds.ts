// What an agent has done, in one line a call, from the facts that the gate saw.

import { turnsOf } from '../journal/calls';
import { eventsOf } from '../journal/runs';
import { brief } from '../lib/text';
import type { CallStatus, EventOf, JournalEvent } from '../protocol/events';
import type { Intent, Move } from '../protocol/intent';

export interface Deed {
  what: string;
  /** The row or section that it was done in. */
  where: string;
  status: CallStatus;
  isDestructive: boolean;
}

function describeMove({ target, value }: Move): string {
  return `${target.role} "${brief(target.name, 60)}"${value ? ` = "${brief(value, 60)}"` : ''}`;
}

function describeIntent(intent: Intent): string {
  if (intent.kind === 'act') return intent.moves.map(describeMove).join(', ');
  if (intent.kind === 'request') return `${intent.request.method} ${brief(intent.request.url, 120)}`;
  if (intent.kind === 'navigate') return brief(intent.url, 200);
  return intent.kind === 'read' ? '' : `${intent.kind} "${brief(intent.text, 80)}"`;
}

export function deedsOf(events: readonly JournalEvent[], agent: string): Deed[] {
  const decisions = new Map<string, EventOf<'call_decided'>[]>();
  for (const event of eventsOf(events, 'call_decided')) {
    decisions.set(event.call, [...(decisions.get(event.call) ?? []), event]);
  }
  return turnsOf(events, agent).flatMap(({ reply, results }) =>
    reply.calls.flatMap((call, index) => {
      const status = results[index]?.status;
      if (!status || status === 'skipped') return [];
      const decided = decisions.get(call.id) ?? [];
      const facts = new Set(decided.map(({ intent }) => describeIntent(intent)).filter(Boolean));
      const moves = decided.flatMap(({ intent }) => (intent.kind === 'act' ? intent.moves : []));
      // A write that the page sent late is decided after its call's result.
      const wasDenied = decided.at(-1)?.verdict === 'denied';
      return {
        what: `${call.name} ${[...facts].join(', then ') || brief(call.arguments, 80)}`,
        where: moves[0]?.target.dialog || moves[0]?.target.surroundings || '',
        status: wasDenied ? 'denied' : status,
        isDestructive: decided.some(({ risk }) => risk === 'destructive'),
      };
    }),
  );
}
