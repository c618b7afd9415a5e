import { msg } from '../i18n/messages';
import { stepCount, totalUsage, workingMs } from '../journal/usage';
import type { LimitKind } from '../protocol/cards';
import type { JournalEvent } from '../protocol/events';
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
  /** A word to the model shortly before that. */
  nudge?(scope: LimitScope): string | undefined;
}

export const maxSteps = (limit: number): StopCondition => ({
  kind: 'steps',
  reached: ({ events, stepsInFlight }) =>
    stepCount(events) + stepsInFlight >= limit ? msg('limitStepsReached', limit) : undefined,
});

export const maxMinutes = (limit: number): StopCondition => ({
  kind: 'time',
  reached: ({ events, now }) =>
    workingMs(events, now) >= limit * 60_000 ? msg('limitMinutesReached', limit) : undefined,
});

export const maxTokens = (limit: number): StopCondition => ({
  kind: 'tokens',
  reached: (scope) => (projected(scope, tokensOf) > limit ? msg('limitTokensReached', limit) : undefined),
});

export const maxDollars = (limit: number): StopCondition => ({
  kind: 'money',
  reached: (scope) => (projected(scope, dollarsOf) > limit ? msg('limitMoneyReached', `$${limit}`) : undefined),
});

export const maxDailyDollars = (limit: number, spentToday: () => number): StopCondition => ({
  kind: 'daily-money',
  reached(scope) {
    const coming = projected(scope, dollarsOf) - dollarsOf(scope.events);
    // Continuing grants this run another day's worth.
    const continued = scope.events[0]?.type === 'card_closed';
    const spent = continued ? dollarsOf(scope.events) : spentToday();
    return spent + coming > limit ? msg('limitDailyMoneyReached', `$${limit}`) : undefined;
  },
});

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

/** The amount once the steps under way and the next are done, if each costs what the last one did. */
function projected({ events, stepsInFlight }: LimitScope, measure: Measure): number {
  const last = events.findLast((event) => event.type === 'reply');
  return measure(events) + (last ? measure([last]) * (stepsInFlight + 1) : 0);
}
