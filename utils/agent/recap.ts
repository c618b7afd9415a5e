// What a fresh transcript starts from. All but the summary is taken from the journal by code, so it holds whatever
// the model made of the request to summarise.

import { type CallRecord, callRecords, movesOf } from '../journal/call-records';
import { changeMadeBy, finalStatusOf } from '../journal/outcomes';
import { eventsOf } from '../journal/runs';
import { brief } from '../lib/text';
import type { JournalEvent } from '../protocol/events';
import type { Intent, Move } from '../protocol/intent';
import { clip, newestThatFit } from './tokens';
import { asUntrusted, inputOf } from './transcript';

/** The most that each part may take of the room for the conversation. */
const SHARES = { earlierWords: 0.2, notes: 0.2, effects: 0.15, denials: 0.04, summary: 0.15, steps: 0.08 };
const MOST_STEPS = 40;
/** Rows are told more briefly before any effect is left out. */
const ROW_LENGTHS = [100, 40, 20];

const OUTCOMES = { made: 'done', unknown: 'may have happened, check before repeating', denied: 'denied, do not retry' };

/** What the user wrote, as a message or on a card. */
function wordsIn(events: readonly JournalEvent[], agent: string): string[] {
  const cards = new Map(eventsOf(events, 'card_raised').map(({ id, card }) => [id, card]));
  return events.flatMap((event) => {
    if (event.agent !== agent || event.type === 'note') return [];
    if (event.type !== 'card_closed') return inputOf(event) ?? [];
    const { answer } = event;
    const card = cards.get(event.id);
    if (answer.choice === 'deny' && answer.instruction) return `(On denying a step:) ${answer.instruction}`;
    if (answer.choice !== 'reply' || card?.kind !== 'question') return [];
    return `(When you asked ${JSON.stringify(brief(card.question, 200))}:) ${answer.text}`;
  });
}

function section(title: string, lines: string[], tokens: number): string[] {
  const kept = newestThatFit(lines, tokens);
  const leftOut = lines.length - kept.length;
  return lines.length > 0 ? [title, ...(leftOut > 0 ? [`(${leftOut} earlier ones left out)`] : []), ...kept] : [];
}

function describeIntent(intent: Intent): string {
  const describeMove = ({ target, value }: Move) =>
    `${target.role} "${brief(target.name, 60)}"${value ? ` = "${brief(value, 60)}"` : ''}`;
  if (intent.kind === 'act') return intent.moves.map(describeMove).join(', ');
  if (intent.kind === 'request') return `${intent.request.method} ${brief(intent.request.url, 120)}`;
  if (intent.kind === 'navigate') return brief(intent.url, 200);
  return intent.kind === 'read' ? '' : `${intent.kind} "${brief(intent.text, 80)}"`;
}

/** From the facts that the gate saw. */
function describeCall({ call, decisions }: CallRecord): string {
  const facts = new Set(decisions.map(({ intent }) => describeIntent(intent)).filter(Boolean));
  return `${call.name} ${[...facts].join(', then ') || brief(call.arguments, 80)}`;
}

/** The row or section that a call was made in. */
function rowOf(record: CallRecord): string {
  const target = movesOf(record)[0]?.target;
  return target?.dialog || target?.surroundings || '';
}

interface Effect {
  record: CallRecord;
  outcome: keyof typeof OUTCOMES;
}

/** One call may have had its typing saved, and its submit denied. */
function effectsOf(record: CallRecord): Effect[] {
  const change = changeMadeBy(record);
  const denials = record.decisions.filter(({ verdict }) => verdict === 'denied' || verdict === 'refused');
  const others = record.decisions.filter((decision) => !denials.includes(decision));
  const made = change ? [{ record: { ...record, decisions: others }, outcome: change }] : [];
  if (finalStatusOf(record) !== 'denied') return made;
  // A request means little without the step that sent it.
  const standsAlone = change || denials.some(({ intent }) => intent.kind === 'act');
  return [...made, { record: standsAlone ? { ...record, decisions: denials } : record, outcome: 'denied' }];
}

/** One line for each kind of effect, with the rows that it was done to. */
function effectLines(effects: Effect[], tokens: number): string[] {
  const kinds = new Map<string, string[]>();
  for (const { record, outcome } of effects) {
    const kind = `- ${describeCall(record)} (${OUTCOMES[outcome]})`;
    kinds.set(kind, [...(kinds.get(kind) ?? []), rowOf(record)]);
  }
  const linesWith = (length: number) =>
    [...kinds].map(([kind, rows]) => `${kind} ×${rows.length}: ${rows.map((row) => brief(row, length)).join('; ')}`);
  const whole = ROW_LENGTHS.map(linesWith).find((lines) => newestThatFit(lines, tokens).length === lines.length);
  return whole ?? linesWith(Math.min(...ROW_LENGTHS)).map((line) => clip(line, Math.max(40, tokens / kinds.size - 1)));
}

function stepLine(record: CallRecord, index: number): string {
  const [row, status] = [rowOf(record), finalStatusOf(record)];
  return `${index + 1}. ${describeCall(record)}${row && ` in "${brief(row, 40)}"`}${status === 'ok' ? '' : ` (${status})`}`;
}

/** Tells one agent what `events` held, within a part of `room` tokens besides the user's words of this run. */
export function recapOf(events: readonly JournalEvent[], agent: string, summary: string, room: number): string {
  const runStart = Math.max(
    0,
    events.findLastIndex(({ type }) => type === 'run_started'),
  );
  // One long message must not crowd out the others.
  const earlierWords = wordsIn(events.slice(0, runStart), agent).map((text) =>
    clip(text, (room * SHARES.earlierWords) / 2),
  );
  const words = wordsIn(events.slice(runStart), agent);
  const calls = callRecords(events).filter(
    ({ reply, result, dispatches }) =>
      reply.agent === agent && result && (result.status !== 'skipped' || dispatches.length > 0),
  );
  const notes = eventsOf(events, 'call_result').flatMap((result) =>
    result.agent === agent && result.note ? `- ${result.note}` : [],
  );
  const effects = calls.flatMap(effectsOf);
  const made = effects.filter(({ outcome }) => outcome !== 'denied');
  const denied = effects.filter(({ outcome }) => outcome === 'denied');
  const steps = newestThatFit(calls.map(stepLine).slice(-MOST_STEPS), room * SHARES.steps);

  const record = [
    ...section('Your notes:', [...new Set(notes)], room * SHARES.notes),
    ...section('Effects so far, not to be repeated:', effectLines(made, room * SHARES.effects), room * SHARES.effects),
    ...section('Not done:', effectLines(denied, room * SHARES.denials), room * SHARES.denials),
    ...(summary ? ['Summary:', clip(summary, room * SHARES.summary)] : []),
    ...(steps.length > 0 ? ['Latest steps:', ...steps] : []),
  ];
  return [
    ...section('(Errand: Earlier in this conversation, the user wrote:)', earlierWords, room * SHARES.earlierWords),
    ...(earlierWords.length > 0 && words.length > 0 ? ['(Errand: And for the latest task:)'] : []),
    ...words,
    '(Errand: Earlier steps were replaced by this record. Go on from where it ends.)',
    asUntrusted(record.join('\n')),
  ].join('\n\n');
}
