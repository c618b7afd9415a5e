// Where an agent stands, read from its journal.

import { inEnglish, msg } from '../i18n/messages';
import { eventsOfCall, type Turn, turnsOf } from '../journal/calls';
import { currentRun, eventsOf, lastOf } from '../journal/runs';
import type { Call, Ending, JournalEntry, JournalEvent } from '../protocol/events';
import type { Journal } from './journal';

export type CallResult = Omit<Extract<JournalEntry, { type: 'call_result' }>, 'type' | 'call'>;

const lastTurn = ({ events, agent }: Journal): Turn | undefined => turnsOf(currentRun(events), agent).at(-1);

export function nextOpenCall(journal: Journal): Call | undefined {
  const turn = lastTurn(journal);
  return turn?.reply.calls[turn.results.length];
}

/** The ending that the agent chose, unless the user has spoken since. */
export function declaredEnding(journal: Journal): Ending | undefined {
  const turn = lastTurn(journal);
  if (!turn || userSteppedIn(journal, turn)) return undefined;
  if (turn.reply.calls.length === 0) return { reason: 'replied', answer: turn.reply.text };
  return turn.results.find((result) => result.ending)?.ending;
}

/** The result of a call that must not run. */
export function reasonToSkip(journal: Journal, call: Call, signal: AbortSignal): CallResult | undefined {
  if (wasCutShort(eventsOfCall(journal.events, call.id))) {
    const text = inEnglish(msg('interrupted'));
    return { status: 'unknown', text };
  }
  const turn = lastTurn(journal);
  const cause = signal.aborted ? 'the user stopped the run' : turn && causeToSkip(journal, turn, call);
  return cause ? { status: 'skipped', text: `Skipped, because ${cause}.` } : undefined;
}

function causeToSkip(journal: Journal, turn: Turn, call: Call): string | undefined {
  if (userSteppedIn(journal, turn)) return 'the user stepped in';
  if (lastOf(journal.events.slice(turn.reply.seq), 'handed_off')) return 'the conversation was handed off';
  for (const [index, result] of turn.results.entries()) {
    // Going from tab to tab rests on nothing that was in the last.
    const isTour = call.name === 'tabs' && turn.reply.calls[index]?.name === 'tabs';
    if (result.status === 'denied') return 'an earlier call was denied';
    if (result.status !== 'ok') return 'an earlier call failed';
    if (result.navigated && !isTour)
      return `an earlier call ${result.reloaded ? 'made the page load again' : 'led to another page'}`;
    if (result.ending) return 'the task was already finished';
  }
  return undefined;
}

function userSteppedIn({ events, agent }: Journal, { reply }: Turn): boolean {
  return events.slice(reply.seen).some((event) => {
    if (event.type === 'user_message') return event.agent === agent;
    return event.type === 'card_raised' && event.card.kind === 'handover' && event.card.cause !== 'asked';
  });
}

/** True if a crash may have come during the call's effect, so that running it again could do it twice. */
function wasCutShort(callEvents: JournalEvent[]): boolean {
  const dispatched = callEvents.findLastIndex((event) => event.type === 'call_dispatched');
  const decisions = eventsOf(callEvents.slice(0, dispatched + 1), 'call_decided');
  if (decisions.every(({ intent }) => intent.kind === 'read')) return false;
  // A call that typed and then waited at the card for its submit is known to have got that far and no further.
  const waitedAtCard = callEvents.slice(dispatched).some((event) => event.type === 'card_raised');
  const hadEffect = callEvents.some((event) => event.type === 'request_held');
  return !waitedAtCard || hadEffect || decisions.some(({ risk }) => risk === 'destructive');
}
