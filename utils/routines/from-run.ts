// Makes a routine of what the model did in a conversation, follow-ups included.

import { resultText } from '../agent/result-text';
import { msg, UserFailure } from '../i18n/messages';
import { movesOf } from '../journal/call-records';
import { eventsOf } from '../journal/runs';
import { isWebUrl } from '../lib/addresses';
import { type Call, type JournalEvent, MAIN_AGENT } from '../protocol/events';
import type { FixedStep, Input, Routine } from '../protocol/routines';
import { secretKindOf } from '../safety/secrets/recognise';
import { assemble, type Deed, listVariables, type Variable } from './assemble';
import { wholeWords, withVariables } from './binding';
import { nameFrom } from './names';
import { placeOf } from './places';
import { quotedValues } from './quoted-values';
import { type Leg, legOf, type RecordedCall, type RecordedTool, recordedCalls, withoutDetours } from './record';

interface RunLeg extends Leg {
  /** What the model was shown of the page. */
  seen?: string;
  call?: Call;
  secret?: Deed['secret'];
  /** What its `read` step found. */
  value?: string;
}

/** `leftOut` has the calls that did something which no fixed step can repeat. */
export function routineFromRun(events: JournalEvent[], tools: RecordedTool[]): { routine: Routine; leftOut: Call[] } {
  const messages = eventsOf(events, 'user_message').map(({ text }) => text);
  const answers = eventsOf(events, 'run_ended').flatMap(({ ending }) => ('answer' in ending ? ending.answer : []));
  const start = eventsOf(events, 'run_started')[0]?.url ?? '';
  const task = messages.join('\n');
  const legs = withoutDetours(withReadings(legsOf(events, tools, start), task, answers), start);

  const deeds = deedsOf(legs, start);
  const [first, ...rest] = deeds;
  // A run that began by leaving its page begins, as a routine, where it asked to go.
  const opening = first?.step.type === 'navigate' && isWebUrl(first.step.to) && rest.length > 0 && first.step.to;
  const url = opening || start;
  if (!first || !isWebUrl(url)) throw new UserFailure(msg('nothingToRepeat'));
  const routine = assemble(opening ? rest : deeds, {
    name: nameFrom(messages[0] ?? ''),
    start: { url, wasRedirected: opening ? false : undefined },
    answer: (variables, inputs) => freshAnswer(answers, task, variables, inputs),
  });
  return { routine, leftOut: legs.flatMap(({ call, steps }) => (steps ? [] : (call ?? []))) };
}

function legsOf(events: JournalEvent[], tools: RecordedTool[], start: string): RunLeg[] {
  const calls = new Map(recordedCalls(events, MAIN_AGENT, tools).map((call) => [call.result?.seq, call]));
  let here = start;
  return events.flatMap((event): RunLeg[] => {
    const [call, from] = [calls.get(event.seq), here];
    if (event.agent !== MAIN_AGENT || !('url' in event)) return call ? [legOfCall(call)] : [];
    here = event.url ?? here;
    if (call) return [legOfCall(call)];
    if (event.type === 'note') return [{ steps: [], isRead: true, url: here, navigated: false, seen: event.text }];
    // The user went to another page before a follow-up.
    const hasMoved = event.type === 'run_started' && here !== from && isWebUrl(here);
    return hasMoved ? [{ steps: [{ type: 'navigate', to: here }], isRead: true, url: here, navigated: true }] : [];
  });
}

function legOfCall(call: RecordedCall): RunLeg {
  const { text = '', details = [], url } = call.result ?? {};
  const seen = url && text.slice(resultText(details).length);
  const leg = { ...legOf(call), seen, call: call.call };
  const field = movesOf(call).findLast((move) => move.field === 'secret')?.target;
  if (!field) return leg;
  const steps = leg.steps?.map((step) => (step.type === 'hand_over' ? { ...step, target: placeOf(field) } : step));
  return { ...leg, steps, secret: secretKindOf({ label: field.name }) ?? 'password' };
}

/** Adds a `read` step where the model saw a value that it then gave in an answer, or typed somewhere else. */
function withReadings(legs: RunLeg[], task: string, answers: string[]): RunLeg[] {
  const typedIn = (some: RunLeg[]) => some.flatMap(({ steps = [] }) => steps.flatMap(typedBy));
  const pages = legs.map(({ seen = '', url = '' }, index) => ({
    text: seen,
    url,
    given: [task, ...typedIn(legs.slice(0, index + 1))],
    typedLater: typedIn(legs.slice(index + 1)),
  }));
  const quotes = quotedValues(pages, answers.join('\n'));
  return legs.flatMap((leg, index) => [
    leg,
    ...quotes
      .filter(({ page }) => page === index)
      .map(({ reading, title, value }): RunLeg => {
        const step: FixedStep = { type: 'read', ...reading, saveAs: title };
        return { steps: [step], isRead: true, url: leg.url, navigated: false, value };
      }),
  ]);
}

function typedBy(step: FixedStep): string[] {
  if (step.type === 'fill') return step.fields.map(({ value }) => value);
  return step.type === 'type' ? [step.text] : [];
}

function deedsOf(legs: RunLeg[], start: string): Deed[] {
  let here = start;
  return legs.flatMap(({ steps = [], url, secret, value }) => {
    const from = here;
    here = url ?? here;
    return steps.map((step, index) => {
      const isLast = index === steps.length - 1;
      return { step, from, to: isLast ? here : from, secret: isLast ? secret : undefined, value };
    });
  });
}

/**
 * The model's own words with today's values in them. Words that hold a number which was not read, such as a sum,
 * would be stale next time, and then the values are only listed.
 */
function freshAnswer(answers: string[], task: string, variables: Variable[], inputs: Input[]): string {
  const timesIn = (text: string, value: string) => text.match(wholeWords([value]))?.length ?? 0;
  const telling = answers.filter((answer) => variables.some(({ value }) => timesIn(answer, value) > 0)).join('\n');
  const quoted = variables.filter(({ value }) => timesIn(telling, value) > 0);
  const read = Object.fromEntries(quoted.map(({ name, value }) => [name, value]));
  const given = Object.fromEntries(
    inputs.flatMap(({ name, default: value = '' }) => (value.length > 2 ? [[name, value]] : [])),
  );
  const values = { ...given, ...read };
  const labels = quoted.map(({ label }) => label).join(' ');
  const numbers = telling.replace(wholeWords(Object.values(values)), '').match(/\d+/g) ?? [];
  const isStale = numbers.some((number) => timesIn(`${task} ${labels}`, number) === 0);
  const isUnclear = quoted.some(({ value }) => timesIn(telling, value) > 1);
  return isStale || isUnclear ? listVariables(quoted) : withVariables({ text: telling }, values, 1).text;
}
