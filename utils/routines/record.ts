// A routine's steps are derived from the journal: each tool says which steps repeat a call of its own that worked.

import { parseArguments, type Tool, toolOf } from '../agent/tool';
import { type CallRecord, callRecords, movesOf } from '../journal/call-records';
import { detailsOf, finalStatusOf, writesOf } from '../journal/outcomes';
import type { JournalEvent } from '../protocol/events';
import type { FixedStep } from '../protocol/routines';
import { pathPatternOf } from './places';

const LONGEST_EXPECTED_TEXT = 80;

export type RecordedTool = Omit<Tool, 'plan'>;

export interface RecordedCall extends CallRecord {
  /** Undefined for a call that did something which no fixed step can repeat. */
  steps: FixedStep[] | undefined;
}

/** A part of a run, as far as it matters for finding detours. */
export interface Leg {
  steps: FixedStep[] | undefined;
  /** The gate found that it only read. */
  isRead: boolean;
  /** The page that it ended on, and whether that is another than it began on. */
  url: string | undefined;
  navigated: boolean;
}

/** These may leave something behind even where the gate rates them as reads. */
const LASTING_STEPS: FixedStep['type'][] = ['tabs', 'hand_over', 'fill', 'type', 'read', 'collect'];

/** The steps that repeat what an agent did. */
export function record(events: readonly JournalEvent[], agent: string, tools: RecordedTool[]): FixedStep[] {
  const legs = withoutDetours(recordedCalls(events, agent, tools).map(legOf), undefined);
  return legs.flatMap(({ steps = [] }) => steps);
}

/** An agent's calls that left a mark. The last step of each expects what followed it. */
export function recordedCalls(events: readonly JournalEvent[], agent: string, tools: RecordedTool[]): RecordedCall[] {
  const calls = callRecords(events).flatMap((call) => (call.reply.agent === agent && withSteps(call, tools)) || []);
  const typed = calls.flatMap(movesOf).flatMap(({ value }) => value ?? []);
  for (const call of calls) {
    const [last, url] = [call.steps?.at(-1), call.result?.url];
    if (last && url && finalStatusOf(call) === 'ok')
      last.expect = { path: pathPatternOf(url, typed), text: confirmationIn(call) };
  }
  return calls;
}

export function legOf({ steps, decisions, result }: RecordedCall): Leg {
  const isRead = decisions.every(({ risk }) => risk === 'read');
  return { steps, isRead, url: result?.url, navigated: result?.navigated ?? false };
}

/** Undefined for a call that left no mark. One whose write had no answer was still done. */
function withSteps(record: CallRecord, tools: RecordedTool[]): RecordedCall | undefined {
  const tool = toolOf(record.call, tools);
  const status = finalStatusOf(record);
  const hasActed = detailsOf(record.result?.details, 'action').length > 0;
  const counts =
    status === 'ok' || (hasActed && (status === 'unknown' || (status === 'failed' && tool?.recordsFailures)));
  if (!tool || !counts || wasHeldBack(record)) return undefined;
  return { ...record, steps: tool.routineSteps?.(parseArguments(tool, record.call.arguments), record) };
}

/** A write that it set off, however late, was denied or never approved, and none went through. */
function wasHeldBack(record: CallRecord): boolean {
  const hasSent = writesOf(record).some(({ outcome }) => outcome === 'accepted');
  const isDenied = record.decisions.some(({ verdict }) => verdict === 'denied');
  return isDenied || (!hasSent && record.holds.some(({ fate }) => fate === undefined || fate === 'dropped'));
}

/** Drops each stretch that only looked elsewhere and came back to a page on which nothing had been done. */
export function withoutDetours<Part extends Leg>(legs: Part[], startUrl: string | undefined): Part[] {
  const kept: Part[] = [];
  /** The pages passed since the last effect, with how many legs had been kept on arriving at each. */
  let trail = new Map([[startUrl, 0]]);
  for (const leg of legs) {
    const { url, navigated } = leg;
    kept.push(leg);
    const onlyLooked = leg.isRead && leg.steps?.every(({ type }) => !LASTING_STEPS.includes(type));
    if (!onlyLooked) trail = new Map(navigated ? [[url, kept.length]] : []);
    if (!onlyLooked || !navigated) continue;
    kept.length = trail.get(url) ?? kept.length;
    trail = new Map([...trail].filter(([, length]) => length <= kept.length)).set(url, kept.length);
  }
  return kept;
}

/** The short line, such as "Address removed", that a write put on its page. One with a number in it will vary. */
function confirmationIn({ decisions, result }: CallRecord): string | undefined {
  if (!decisions.some(({ risk }) => risk === 'destructive') || result?.navigated) return undefined;
  const line = detailsOf(result?.details, 'new-line').at(-1)?.text;
  return line && line.length <= LONGEST_EXPECTED_TEXT && !/\d/.test(line) ? line : undefined;
}
