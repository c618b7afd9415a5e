// A routine's steps are derived from the journal: the calls that worked, with their targets as the gate saw them.
import { eventsOfCall, turnsOf } from '../journal/calls';
import { eventsOf } from '../journal/runs';
import type { Call, EventOf, JournalEvent } from '../protocol/events';
import type { FixedStep } from '../protocol/routines';
import { pathPatternOf } from './places';
import { type Deed, stepsFor } from './record-call';

const LONGEST_EXPECTED_TEXT = 80;

export interface Recording {
  steps: FixedStep[];
  /** Calls that did something which no fixed step can repeat. */
  leftOut: string[];
}

export function record(events: readonly JournalEvent[], agent: string, startUrl?: string): Recording {
  const deeds = withoutDetours(deedsOf(events, agent), startUrl);
  const typed = deeds.flatMap(({ moves }) => moves.flatMap(({ value }) => value ?? []));
  const recording: Recording = { steps: [], leftOut: [] };
  for (const deed of deeds) {
    const steps = stepsFor(deed);
    const last = steps?.at(-1);
    if (!steps) recording.leftOut.push(deed.call.name);
    if (last && deed.result.url)
      last.expect = { path: pathPatternOf(deed.result.url, typed), text: confirmationIn(deed) };
    recording.steps.push(...(steps ?? []));
  }
  return recording;
}

function deedsOf(events: readonly JournalEvent[], agent: string): Deed[] {
  const deedOf = (call: Call, result: EventOf<'call_result'>): Deed => {
    const decisions = eventsOf(eventsOfCall(events, call.id), 'call_decided');
    const intents = decisions.map(({ intent }) => intent);
    return {
      call,
      result,
      moves: intents.flatMap((intent) => (intent.kind === 'act' ? intent.moves : [])),
      destination: intents.find((intent) => intent.kind === 'navigate')?.url,
      onlyRead: decisions.every(({ risk }) => risk === 'read'),
      wrote: decisions.some(({ risk }) => risk === 'destructive'),
    };
  };
  return turnsOf(events, agent).flatMap(({ reply, results }) =>
    reply.calls.flatMap((call, index) => {
      const result = results[index];
      if (!result) return [];
      const deed = deedOf(call, result);
      // A fill that got some of its fields in has left its mark on the form, and the calls after it build on that.
      const isPartial = result.status === 'failed' && call.name === 'fill' && deed.moves.length > 1;
      return result.status === 'ok' || isPartial ? deed : [];
    }),
  );
}

/** Drops each stretch that only looked elsewhere and came back to a page on which nothing had been done. */
function withoutDetours(deeds: Deed[], startUrl: string | undefined): Deed[] {
  const kept: Deed[] = [];
  /** The pages passed since the last effect, with how many deeds had been kept on arriving at each. */
  let trail = new Map([[startUrl, 0]]);
  for (const deed of deeds) {
    const { url, navigated } = deed.result;
    kept.push(deed);
    const onlyLooked = deed.onlyRead && !['tabs', 'hand_over', 'fill', 'save_file'].includes(deed.call.name);
    if (!onlyLooked) trail = new Map(navigated ? [[url, kept.length]] : []);
    if (!onlyLooked || !navigated) continue;
    kept.length = trail.get(url) ?? kept.length;
    trail = new Map([...trail].filter(([, length]) => length <= kept.length)).set(url, kept.length);
  }
  return kept;
}

/** The short line, such as "Address removed", that a write put on its page. One with a number in it will vary. */
function confirmationIn({ wrote, result }: Deed): string | undefined {
  if (!wrote || result.navigated) return undefined;
  const news = result.text.split('\nNew or changed:\n').slice(1).at(-1)?.split('\n') ?? [];
  const [only, next] = news;
  const standsAlone = next === undefined || next.endsWith(':');
  return only && standsAlone && only.length <= LONGEST_EXPECTED_TEXT && !/[\d[|#]|^- /.test(only) ? only : undefined;
}
