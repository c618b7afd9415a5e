// What a fresh transcript starts from. All but the summary is taken from the journal by code, so it holds whatever
// the model made of the request to summarise.

import { eventsOf } from '../journal/runs';
import { brief } from '../lib/text';
import type { JournalEvent } from '../protocol/events';
import { type Deed, deedsOf } from './deeds';
import { clip, newestThatFit } from './tokens';
import { asUntrusted, inputOf } from './transcript';

/** The most that each part may take of the room for the conversation. */
const SHARES = { earlierWords: 0.2, notes: 0.2, effects: 0.15, summary: 0.15, steps: 0.08 };
const MOST_STEPS = 40;
/** Rows are told more briefly before any effect is left out. */
const ROW_LENGTHS = [100, 40, 20];

const OUTCOMES = {
  ok: 'done',
  failed: 'failed',
  denied: 'denied, do not retry',
  skipped: 'skipped',
  unknown: 'may have happened, check before repeating',
};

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

/** One line for each kind of effect, with the rows that it was done to. */
function effectLines(deeds: Deed[], tokens: number): string[] {
  const kinds = new Map<string, string[]>();
  for (const { what, where, status } of deeds) {
    const kind = `- ${what} (${OUTCOMES[status]})`;
    kinds.set(kind, [...(kinds.get(kind) ?? []), where]);
  }
  const linesWith = (length: number) =>
    [...kinds].map(([kind, rows]) => `${kind} ×${rows.length}: ${rows.map((row) => brief(row, length)).join('; ')}`);
  const whole = ROW_LENGTHS.map(linesWith).find((lines) => newestThatFit(lines, tokens).length === lines.length);
  return whole ?? linesWith(Math.min(...ROW_LENGTHS)).map((line) => clip(line, Math.max(40, tokens / kinds.size - 1)));
}

function stepLine({ what, where, status }: Deed, index: number): string {
  return `${index + 1}. ${what}${where && ` in "${brief(where, 40)}"`}${status === 'ok' ? '' : ` (${status})`}`;
}

/** Tells one agent what `events` held, within a part of `room` tokens besides the user's words of this run. */
export function recapOf(events: readonly JournalEvent[], agent: string, summary: string, room: number): string {
  const runStart = Math.max(
    0,
    events.findLastIndex(({ type }) => type === 'run_started'),
  );
  const earlierWords = wordsIn(events.slice(0, runStart), agent);
  const words = wordsIn(events.slice(runStart), agent);
  const deeds = deedsOf(events, agent);
  const notes = eventsOf(events, 'call_result').flatMap((result) =>
    result.agent === agent && result.note ? `- ${result.note}` : [],
  );
  const effects = effectLines(
    deeds.filter(({ isDestructive }) => isDestructive),
    room * SHARES.effects,
  );
  const steps = newestThatFit(deeds.map(stepLine).slice(-MOST_STEPS), room * SHARES.steps);

  const record = [
    ...section('Your notes:', [...new Set(notes)], room * SHARES.notes),
    ...section('Effects so far, not to be repeated:', effects, room * SHARES.effects),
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
