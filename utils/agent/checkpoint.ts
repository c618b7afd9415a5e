import { asMessage, inEnglish, msg, sentences } from '../i18n/messages';
import { problemOf } from '../i18n/results';
import { sinceContinued } from '../journal/limits';
import { currentRun, eventsOf, lastOf } from '../journal/runs';
import { stepCount, totalUsage } from '../journal/usage';
import { serialQueue } from '../lib/serial-queue';
import type { LimitKind } from '../protocol/cards';
import type { Ending, JournalEvent } from '../protocol/events';
import type { UserText } from '../protocol/user-text';
import type { Run } from './run';
import type { LimitScope, StopCondition } from './stop-conditions';

/** Checks the stop conditions for all the agents of a run, one at a time, so that together they keep its limits. */
export function checkLimits(conditions: StopCondition[]): Run['checkpoint'] {
  /** When each agent was last let through. */
  const admitted = new Map<string, number>();
  const queue = serialQueue();
  let ending: Ending | undefined;

  function scopeFor({ journal: { events, agent } }: Run, kind: LimitKind): LimitScope {
    const others = [...admitted].filter(([other, since]) => other !== agent && !hasReplied(events, other, since));
    return { events: sinceContinued(currentRun(events), kind), agent, stepsInFlight: others.length, now: Date.now() };
  }

  async function check(run: Run): Promise<Ending | undefined> {
    const { journal, cards, signal } = run;
    for (const { kind, reached, nudge } of conditions) {
      const scope = scopeFor(run, kind);
      const message = reached(scope);
      if (message) {
        const localized = sentences(message, progressSummary(currentRun(journal.events)));
        const answer = await cards.ask(
          journal,
          { kind: 'limit', limit: kind, summary: inEnglish(localized), localized },
          signal,
        );
        signal.throwIfAborted();
        if (answer.choice !== 'approve') return { reason: 'limit', limit: kind, ...asMessage(message) };
        continue;
      }
      const text = nudge?.(scope);
      if (text) await journal.append({ type: 'note', source: 'errand', text });
    }
    admitted.set(journal.agent, journal.events.length);
    return undefined;
  }

  return (run) =>
    queue(async () => {
      ending ??= await check(run);
      return ending;
    });
}

function hasReplied(events: readonly JournalEvent[], agent: string, since: number): boolean {
  return events.slice(since).some((event) => event.agent === agent && ['reply', 'agent_ended'].includes(event.type));
}

function progressSummary(events: JournalEvent[]): UserText {
  const { input, output } = totalUsage(events);
  const approved = eventsOf(events, 'call_decided').filter(({ verdict }) => ['approved', 'covered'].includes(verdict));
  const result = lastOf(events, 'call_result');
  const latest = result && result.status !== 'ok' && problemOf(result);
  const totals = msg('progressSoFar', stepCount(events), input + output, approved.length);
  return latest ? sentences(totals, msg('latestResult', latest)) : totals;
}
