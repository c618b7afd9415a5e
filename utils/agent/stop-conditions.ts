import { msg, UserFailure } from '../i18n/messages';
import { stepCount, totalUsage, workingMs } from '../journal/usage';
import type { LimitKind } from '../protocol/cards';
import type { Ending, JournalEvent } from '../protocol/events';
import type { Limits } from '../protocol/settings';
import type { UserText } from '../protocol/user-text';

/** What a condition judges by. */
export interface LimitScope {
  /** Every agent's events since the run began, or since the user last continued past this condition. */
  events: readonly JournalEvent[];
  /** The agent that is about to take a step. */
  agent: string;
  /** Steps of other agents that are under way. */
  stepsInFlight: number;
  now: number;
}

export interface StopCondition {
  kind: LimitKind;
  /** Says why the next step may not be taken, if so. */
  reached(scope: LimitScope): UserText | undefined;
  /** Says why not even the step under way may go on, if so, given `owed` dollars that the events do not show. */
  usedUp?(scope: LimitScope, owed: number): UserText | undefined;
  /** A word to the model shortly before that. */
  nudge?(scope: LimitScope): string | undefined;
}

/** The user chose not to continue past a limit. */
export class LimitReached extends UserFailure {
  /** Throws any other error again. */
  static endingOf(error: unknown): Ending {
    if (error instanceof LimitReached) return error.ending;
    throw error;
  }

  constructor(
    text: UserText,
    readonly ending: Ending,
  ) {
    super(text);
  }
}

export const maxSteps = (limit: number): StopCondition => ({
  kind: 'steps',
  reached: ({ events, stepsInFlight }) =>
    stepCount(events) + stepsInFlight >= limit ? msg('limitStepsReached', limit) : undefined,
});

export function maxMinutes(limit: number): StopCondition {
  const reached = ({ events, now }: LimitScope) =>
    workingMs(events, now) >= limit * 60_000 ? msg('limitMinutesReached', limit) : undefined;
  return { kind: 'time', reached, usedUp: reached };
}

export function maxTokens(limit: number): StopCondition {
  const message = msg('limitTokensReached', limit);
  return {
    kind: 'tokens',
    reached: (scope) => (tokensOf(scope.events) + coming(scope, tokensOf) > limit ? message : undefined),
    usedUp: ({ events }) => (tokensOf(events) >= limit ? message : undefined),
  };
}

function maxSpent(kind: LimitKind, limit: number, message: UserText, spent: Measure): StopCondition {
  return {
    kind,
    reached: (scope) => (spent(scope.events) + coming(scope, dollarsOf) > limit ? message : undefined),
    usedUp: ({ events }, owed) => (spent(events) + owed >= limit ? message : undefined),
  };
}

export const maxDollars = (limit: number): StopCondition =>
  maxSpent('money', limit, msg('limitMoneyReached', `$${limit}`), dollarsOf);

export const maxDailyDollars = (limit: number, spentToday: () => number): StopCondition =>
  maxSpent('daily-money', limit, msg('limitDailyMoneyReached', `$${limit}`), (events) =>
    // Continuing grants this run another day's worth.
    events[0]?.type === 'card_closed' ? dollarsOf(events) : spentToday(),
  );

export function conditionsFor(limits: Limits, spentToday: () => number): StopCondition[] {
  return [
    maxSteps(limits.steps),
    maxMinutes(limits.minutes),
    maxTokens(limits.tokens),
    maxDollars(limits.dollars),
    maxDailyDollars(limits.dailyDollars, spentToday),
  ];
}

type Measure = (events: readonly JournalEvent[]) => number;

const dollarsOf: Measure = (events) => totalUsage(events).dollars ?? 0;

const tokensOf: Measure = (events) => {
  const { input, output } = totalUsage(events);
  return input + output;
};

/** What the steps under way and the next will add, if each costs what the last one did. */
function coming({ events, stepsInFlight }: LimitScope, measure: Measure): number {
  const last = events.findLast((event) => event.type === 'reply');
  return last ? measure([last]) * (stepsInFlight + 1) : 0;
}
