import { asMessage, inEnglish, msg, sentences } from '../i18n/messages';
import { problemOf } from '../i18n/results';
import { sinceContinued } from '../journal/limits';
import { currentRun, eventsOf, lastOf } from '../journal/runs';
import { stepCount, totalUsage } from '../journal/usage';
import { serialQueue } from '../lib/serial-queue';
import { unlessAborted } from '../lib/waiting';
import type { LimitKind } from '../protocol/cards';
import type { Ending, JournalEvent } from '../protocol/events';
import type { UserText } from '../protocol/user-text';
import type { Journal } from './journal';
import type { Bill, Model } from './model';
import { OpenBills } from './open-bills';
import type { Cards, StepLimits } from './run';
import { LimitReached, type LimitScope, type StopCondition } from './stop-conditions';

/** Checks the stop conditions for all the agents of a run, one at a time, so that together they keep its limits. */
export class RunLimits implements StepLimits {
  /** When each agent was last let through to a step. */
  private readonly admitted = new Map<string, number>();
  private readonly bills = new OpenBills();
  private readonly queue = serialQueue();
  /** The limit that the user chose not to continue past. */
  private declined: LimitReached | undefined;

  constructor(
    private readonly conditions: StopCondition[],
    private readonly cards: Cards,
    private readonly signal: AbortSignal,
  ) {}

  /** Resolves with an ending if the agent may take no further step. */
  beforeStep(journal: Journal): Promise<Ending | undefined> {
    return this.inTurn(async () => {
      for (const { kind, reached, nudge } of this.conditions) {
        const scope = this.scopeFor(journal, kind);
        const message = reached(scope);
        const text = message ? undefined : nudge?.(scope);
        if (message) await this.askToContinue(journal, kind, message);
        if (text) await journal.append({ type: 'note', source: 'errand', text });
      }
      this.admitted.set(journal.agent, journal.events.length);
      return undefined;
    }).catch(LimitReached.endingOf);
  }

  async beforeCall(journal: Journal): Promise<void> {
    // A reply is paid for already, so only time can keep its calls from running.
    const timed = this.conditions.filter(({ kind }) => kind === 'time');
    const isOver = timed.some(({ kind, usedUp }) => usedUp?.(this.scopeFor(journal, kind), 0));
    if (isOver) await this.inTurn(() => this.checkUsedUp(journal, timed));
  }

  metered(model: Model, journal: Journal): Model {
    const meter = { admit: (dollars: number) => this.admit(journal, dollars) };
    return {
      name: model.name,
      get contextWindow() {
        return model.contextWindow;
      },
      get seesImages() {
        return model.seesImages;
      },
      reply: (prompt, signal, onProgress) => model.reply(prompt, signal, onProgress, meter),
    };
  }

  /** Requests run side by side only while those under way cannot use up a limit, so the last one alone can pass it. */
  private admit(journal: Journal, dollars: number): Promise<Bill> {
    const mayBeUsedUp = () =>
      this.conditions.some(({ kind, usedUp }) => usedUp?.(this.scopeFor(journal, kind), this.bills.atMost()));
    return this.inTurn(async () => {
      while (this.bills.areAwaited && mayBeUsedUp()) await unlessAborted(this.signal, this.bills.nextClosed());
      await this.checkUsedUp(journal, this.conditions);
      return this.bills.open(journal, dollars);
    });
  }

  private async checkUsedUp(journal: Journal, conditions: StopCondition[]): Promise<void> {
    for (const { kind, usedUp } of conditions) {
      const message = usedUp?.(this.scopeFor(journal, kind), this.bills.unstored());
      if (message) await this.askToContinue(journal, kind, message);
    }
  }

  private inTurn<Result>(check: () => Promise<Result>): Promise<Result> {
    return this.queue(async () => {
      if (this.declined) throw this.declined;
      this.signal.throwIfAborted();
      return check();
    });
  }

  private async askToContinue(journal: Journal, limit: LimitKind, message: UserText): Promise<void> {
    const localized = sentences(message, progressSummary(currentRun(journal.events)));
    const card = { kind: 'limit', limit, summary: inEnglish(localized), localized } as const;
    const answer = await this.cards.ask(journal, card, this.signal);
    this.signal.throwIfAborted();
    if (answer.choice === 'approve') return;
    this.declined = new LimitReached(message, { reason: 'limit', limit, ...asMessage(message) });
    throw this.declined;
  }

  private scopeFor({ events, agent }: Journal, kind: LimitKind): LimitScope {
    const others = [...this.admitted].filter(([other, since]) => other !== agent && !hasReplied(events, other, since));
    return { events: sinceContinued(currentRun(events), kind), agent, stepsInFlight: others.length, now: Date.now() };
  }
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
