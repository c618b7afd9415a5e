// A routine's steps are derived from the journal: each tool says which steps repeat a call of its own that worked.

import type { Tool } from '../agent/tool';
import { parseArguments, toolOf } from '../agent/tool';
import type { CallRecord } from '../journal/call-records';
import { callRecords, movesOf } from '../journal/call-records';
import { detailsOf, finalStatusOf } from '../journal/outcomes';
import type { JournalEvent } from '../protocol/events';
import type { FixedStep } from '../protocol/routines';
import { pathPatternOf } from './places';

const LONGEST_EXPECTED_TEXT = 80;
/** These may leave something behind even where the gate rates them as reads. */
const LASTING_STEPS: FixedStep['type'][] = ['tabs', 'hand_over', 'fill', 'type'];

export type RecordedTool = Omit<Tool, 'plan'>;

export interface Recording {
  steps: FixedStep[];
  /** Calls that did something which no fixed step can repeat. */
  leftOut: string[];
}

interface RecordedCall extends CallRecord {
  steps: FixedStep[] | undefined;
}

export function record(
  events: readonly JournalEvent[],
  agent: string,
  tools: RecordedTool[],
  startUrl?: string,
): Recording {
  const all = callRecords(events).flatMap((call) => (call.reply.agent === agent && withSteps(call, tools)) || []);
  const calls = withoutDetours(all, startUrl);
  const typed = calls.flatMap(movesOf).flatMap(({ value }) => value ?? []);
  for (const call of calls) {
    const [last, url] = [call.steps?.at(-1), call.result?.url];
    if (last && url && finalStatusOf(call) === 'ok')
      last.expect = { path: pathPatternOf(url, typed), text: confirmationIn(call) };
  }
  return {
    steps: calls.flatMap(({ steps = [] }) => steps),
    leftOut: calls.flatMap(({ call, steps }) => (steps ? [] : call.name)),
  };
}

/** Undefined for a call that left no mark. One whose write had no answer was still done. */
function withSteps(record: CallRecord, tools: RecordedTool[]): RecordedCall | undefined {
  const tool = toolOf(record.call, tools);
  const status = finalStatusOf(record);
  const hasActed = detailsOf(record.result?.details, 'action').length > 0;
  const counts =
    status === 'ok' || (hasActed && (status === 'unknown' || (status === 'failed' && tool?.recordsFailures)));
  if (!tool || !counts) return undefined;
  return { ...record, steps: tool.routineSteps?.(parseArguments(tool, record.call.arguments), record) };
}

/** Drops each stretch that only looked elsewhere and came back to a page on which nothing had been done. */
function withoutDetours(calls: RecordedCall[], startUrl: string | undefined): RecordedCall[] {
  const kept: RecordedCall[] = [];
  /** The pages passed since the last effect, with how many calls had been kept on arriving at each. */
  let trail = new Map([[startUrl, 0]]);
  for (const call of calls) {
    const { url, navigated } = call.result ?? {};
    kept.push(call);
    const onlyLooked =
      call.decisions.every(({ risk }) => risk === 'read') &&
      call.steps?.every(({ type }) => !LASTING_STEPS.includes(type));
    if (!onlyLooked) trail = new Map(navigated ? [[url, kept.length]] : []);
    if (!onlyLooked || !navigated) continue;
    kept.length = trail.get(url) ?? kept.length;
    trail = new Map([...trail].filter(([, length]) => length <= kept.length)).set(url, kept.length);
  }
  return kept;
}

/** The short line, such as "Address removed", that a write put on its page. One with a number or a control in it will vary. */
function confirmationIn({ decisions, result }: CallRecord): string | undefined {
  if (!decisions.some(({ risk }) => risk === 'destructive') || result?.navigated) return undefined;
  const line = detailsOf(result?.details, 'new-line').at(-1)?.text;
  return line && line.length <= LONGEST_EXPECTED_TEXT && !/[\d[|#]|^- /.test(line) ? line : undefined;
}
