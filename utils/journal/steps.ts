import type { CallStatus, Ending, EventOf, Usage } from '../protocol/events';
import type { CallRecord } from './call-records';
import { finalStatusOf } from './outcomes';

export interface TimelineStep extends CallRecord {
  kind: 'step';
  key: string;
  /** What the reply that chose this call took. Of several calls in one reply, the first carries it. */
  choice?: { ms: number; usage?: Usage };
  /** The latest view of a page, or result, that its agent had when it chose. */
  saw?: string;
  delegates: Delegate[];
}

/** Something said between steps: the agent's comment, or the summary that it went on from. */
export interface Remark {
  kind: 'comment' | 'compaction' | 'handoff';
  key: string;
  text: string;
  /** Who a handoff went to. */
  to?: string;
}

export type Activity = TimelineStep | Remark;

export interface Delegate {
  agent: string;
  task: string;
  /** A script's `task` is its code. */
  kind?: 'script';
  activities: Activity[];
  ending?: Ending;
}

export type StepState = CallStatus | 'queued' | 'running' | 'waiting' | 'expired' | 'refused';

export function stateOf(step: TimelineStep): StepState {
  if (step.cards.some(({ closed }) => !closed)) return 'waiting';
  const status = finalStatusOf(step);
  const decision = step.decisions.at(-1);
  const verdict = status === 'denied' && decision && verdictOf(step, decision);
  if (verdict === 'expired' || verdict === 'refused') return verdict;
  return status ?? (step.dispatches.length === 0 ? 'queued' : 'running');
}

/** The gate records a card that expired as a denial, though the user never said no. */
export function verdictOf({ cards }: CallRecord, { verdict, seq }: EventOf<'call_decided'>) {
  const card = cards.findLast(({ raised }) => raised.seq < seq);
  return verdict === 'denied' && card?.closed?.answer.choice === 'expired' ? 'expired' : verdict;
}

/** The time to choose the step and to carry it out, less the time spent waiting for the user. */
export function durationOf({ choice, dispatches: [dispatch], cards, result }: TimelineStep): number | undefined {
  if (!result) return undefined;
  if (!dispatch) return choice?.ms ?? 0;
  const waits = cards.map(({ raised, closed }) =>
    closed && closed.seq > dispatch.seq && closed.seq < result.seq ? closed.at - raised.at : 0,
  );
  return waits.reduce((ms, wait) => ms - wait, (choice?.ms ?? 0) + result.at - dispatch.at);
}

export function stepsIn(activities: readonly Activity[]): TimelineStep[] {
  return activities.filter((activity) => activity.kind === 'step');
}
