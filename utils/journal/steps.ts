// A call and everything that became of it, gathered from the events that mention it.
import type { Closing } from '../protocol/cards';
import type { Call, CallStatus, Ending, EventOf, Usage } from '../protocol/events';

export interface TimelineStep {
  kind: 'step';
  key: string;
  call: Call;
  /** Who chose it and, for a routine's call, at which of its steps and for which row. */
  origin: Pick<EventOf<'reply'>, 'chosenBy' | 'step' | 'row'>;
  /** What the reply that chose this call took. Of several calls in one reply, the first carries it. */
  choice?: { ms: number; usage?: Usage };
  /** The latest view of a page, or result, that its agent had when it chose. */
  saw?: string;
  /** The call's own decision, then one for each submit, request or dialog that followed from it. */
  decisions: EventOf<'call_decided'>[];
  dispatchedAt?: number;
  /** Time after dispatch that went to waiting for the user. */
  waitedMs: number;
  cards: { raised: EventOf<'card_raised'>; answer?: Closing }[];
  delegates: Delegate[];
  result?: EventOf<'call_result'>;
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
  activities: Activity[];
  ending?: Ending;
}

export type StepState = CallStatus | 'queued' | 'running' | 'waiting';

export function stateOf(step: TimelineStep): StepState {
  if (step.cards.some(({ answer }) => !answer)) return 'waiting';
  if (step.result) return step.result.status;
  return step.dispatchedAt === undefined ? 'queued' : 'running';
}

/** The time to choose the step and to carry it out, less the time spent waiting for the user. */
export function durationOf({ choice, dispatchedAt, waitedMs, result }: TimelineStep): number | undefined {
  if (!result) return undefined;
  const actingMs = dispatchedAt === undefined ? 0 : result.at - dispatchedAt - waitedMs;
  return (choice?.ms ?? 0) + actingMs;
}

/** Whether a destructive effect, or a lasting memory, of this step was let through. */
export function madeChange({ decisions, dispatchedAt }: TimelineStep): boolean {
  if (dispatchedAt === undefined) return false;
  return decisions.some(({ verdict, risk, intent }) => {
    const wasCleared = verdict === 'approved' || verdict === 'covered';
    return wasCleared && (risk === 'destructive' || intent.kind === 'memory');
  });
}

export function stepsIn(activities: readonly Activity[]): TimelineStep[] {
  return activities.filter((activity) => activity.kind === 'step');
}
