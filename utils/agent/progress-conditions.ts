// Stop conditions for an agent that is getting nowhere: one nudge, then the user.

import { msg } from '../i18n/messages';
import { type Turn, turnsOf } from '../journal/calls';
import { eventsOf } from '../journal/runs';
import type { LimitScope, StopCondition } from './stop-conditions';

const LONGEST_CYCLE = 3;
const NUDGE_AT_REPEATS = 3;
const STOP_AT_REPEATS = 6;
const NUDGE_AT_FAILURES = 4;
const STOP_AT_FAILURES = 7;

export const goingInCircles: StopCondition = {
  kind: 'stuck',
  nudge: (scope) =>
    repeats(scope) === NUDGE_AT_REPEATS
      ? 'You are repeating steps with the same results. Try another way, or finish and say what blocks you.'
      : undefined,
  reached: (scope) => (repeats(scope) >= STOP_AT_REPEATS ? msg('modelStuck') : undefined),
};

export const failingInARow: StopCondition = {
  kind: 'failures',
  nudge: (scope) =>
    failures(scope) === NUDGE_AT_FAILURES
      ? 'Your last steps all failed. Read the errors and the page, then try another way.'
      : undefined,
  reached: (scope) => (failures(scope) >= STOP_AT_FAILURES ? msg('modelKeepsFailing', STOP_AT_FAILURES) : undefined),
};

function recentTurns({ events, agent }: LimitScope): Turn[] {
  // A routine repeats itself on purpose, and has its own bounds.
  if (eventsOf(events, 'reply').findLast((reply) => reply.agent === agent)?.chosenBy !== 'model') return [];
  const userSpoke = events.findLastIndex((event) => event.type === 'user_message');
  const turns = turnsOf(events.slice(userSpoke + 1), agent).filter(({ reply }) => reply.chosenBy === 'model');
  return turns.slice(-(STOP_AT_REPEATS + LONGEST_CYCLE));
}

function failures(scope: LimitScope): number {
  return trailing(recentTurns(scope), ({ results }) => results.some(({ status }) => status === 'failed'));
}

/** How many of the latest steps equal the step one cycle before them. */
function repeats(scope: LimitScope): number {
  const steps = recentTurns(scope).map(signatureOf);
  const cycles = Array.from({ length: LONGEST_CYCLE }, (_, index) => index + 1);
  return Math.max(...cycles.map((cycle) => trailing(steps, (step, index) => step === steps[index - cycle])));
}

function signatureOf({ reply, results }: Turn): string {
  // A new document may have new refs, so a step that navigated is known by what it entered and where it led.
  const navigated = results.some((result) => result.navigated);
  const calls = reply.calls.map(
    (call) => call.name + (navigated ? call.arguments.replace(/"ref": ?"[^"]*"/g, '') : call.arguments),
  );
  return JSON.stringify([calls, results.map(({ text, url }) => [url, text.replace(/\[[\w.-]+\]/g, '')])]);
}

function trailing<Item>(items: Item[], test: (item: Item, index: number) => boolean): number {
  return items.length - 1 - items.findLastIndex((item, index) => !test(item, index));
}
