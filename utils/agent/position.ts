// Where an agent stands, read from its journal.

import { msg } from '../i18n/messages';
import { type CallRecord, recordOfCall } from '../journal/call-records';
import { type Turn, turnsOf } from '../journal/calls';
import { lastOf } from '../journal/runs';
import type { DetailOf } from '../protocol/details';
import type { Call, Ending } from '../protocol/events';
import type { Journal } from './journal';
import type { Run } from './run';
import { toolOf } from './tool';

function lastTurn({ events, agent }: Journal): Turn | undefined {
  const start = events.findLastIndex(
    (event) => event.type === 'run_started' || (event.type === 'reply' && event.agent === agent),
  );
  return turnsOf(events.slice(Math.max(start, 0)), agent).at(-1);
}

/** As it was proposed, and not as the journal masks it. */
export function nextOpenCall(journal: Journal): Call | undefined {
  const turn = lastTurn(journal);
  return turn && (journal.original(turn.reply) ?? turn.reply).calls[turn.results.length];
}

export const isFirstOfReply = (journal: Journal): boolean => lastTurn(journal)?.results.length === 0;

/** The ending that the agent chose, unless the user has spoken since. */
export function declaredEnding(journal: Journal): Ending | undefined {
  const turn = lastTurn(journal);
  if (!turn || userSteppedIn(journal, turn)) return undefined;
  if (turn.reply.calls.length === 0) return { reason: 'replied', answer: turn.reply.text };
  return turn.results.find((result) => result.ending)?.ending;
}

/** Why a call must not run, if so. */
export function reasonToSkip(run: Run, call: Call): DetailOf<'failure'> | undefined {
  const { journal, signal } = run;
  const record = recordOfCall(journal.events, call.id);
  const mustNotRepeat = !signal.aborted && record?.dispatches.some(({ once }) => once);
  if (mustNotRepeat || (record && wasCutShort(record)))
    return { kind: 'failure', cause: 'interrupted', text: msg('interrupted') };
  const turn = lastTurn(journal);
  const cause = signal.aborted ? 'the user stopped the run' : turn && causeToSkip(run, turn, call);
  return cause ? { kind: 'failure', cause: 'skipped', text: `Skipped, because ${cause}.` } : undefined;
}

function causeToSkip({ journal, driver }: Run, turn: Turn, call: Call): string | undefined {
  if (userSteppedIn(journal, turn)) return 'the user stepped in';
  if (lastOf(journal.events.slice(turn.reply.seq), 'handed_off')) return 'the conversation was handed off';
  if (!journal.original(turn.reply)) return 'Errand restarted, and had stored the call only with its secrets masked';
  const tool = toolOf(call, driver.tools());
  for (const [index, result] of turn.results.entries()) {
    const isChained = tool?.chains && turn.reply.calls[index]?.name === call.name;
    if (result.status === 'denied') return 'an earlier call was denied';
    if (result.status === 'unknown') return 'the outcome of an earlier call is unknown';
    if (result.status !== 'ok') return 'an earlier call failed';
    if (result.navigated && !result.sameDocument && !isChained)
      return `an earlier call ${result.reloaded ? 'made the page load again' : 'led to another page'}`;
    if (result.ending) return 'the task was already finished';
  }
  return undefined;
}

function userSteppedIn({ events, agent }: Journal, { reply }: Turn): boolean {
  return events.slice(reply.seen).some((event) => {
    if (event.type === 'user_message') return event.agent === agent;
    return (
      event.type === 'card_raised' && event.card.kind === 'handover' && ['paused', 'restart'].includes(event.card.cause)
    );
  });
}

/** True if a crash may have come during the call's effect, so that running it again could do it twice. */
function wasCutShort({ dispatches, decisions, cards, holds }: CallRecord): boolean {
  const dispatched = dispatches.at(-1)?.seq;
  if (dispatched === undefined) return false;
  const cleared = decisions.filter(({ seq }) => seq < dispatched);
  const onlyRead = decisions.length === cleared.length && cleared.every(({ intent }) => intent.kind === 'read');
  if (onlyRead && !dispatches.some(({ once }) => once)) return false;
  // A call that typed and then waited at the card for its submit is known to have got that far and no further.
  const waitedAtCard = cards.some(({ raised }) => raised.seq > dispatched);
  return !waitedAtCard || holds.length > 0 || cleared.some(({ risk }) => risk === 'destructive');
}
