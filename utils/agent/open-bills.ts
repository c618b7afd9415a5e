import type { Usage } from '../protocol/events';
import type { Journal } from './journal';
import type { Bill } from './model';

interface Awaited {
  /** The most that it is expected to cost. */
  dollars: number;
  closed: Promise<void>;
}

interface Kept {
  dollars: number;
  isStored(): boolean;
}

/** What a run's requests may cost, or have cost, that its journal does not show yet. */
export class OpenBills {
  private readonly awaited = new Set<Awaited>();
  private kept: Kept[] = [];

  get areAwaited(): boolean {
    return this.awaited.size > 0;
  }

  nextClosed(): Promise<void> {
    return Promise.race([...this.awaited].map(({ closed }) => closed));
  }

  /** The dollars of replies that have arrived and are on their way into the journal. */
  unstored(): number {
    this.kept = this.kept.filter(({ isStored }) => !isStored());
    return sum(this.kept);
  }

  atMost(): number {
    return this.unstored() + sum([...this.awaited]);
  }

  open(journal: Journal, dollars: number): Bill {
    let onClosed: () => void;
    const request = { dollars, closed: new Promise<void>((resolve) => (onClosed = resolve)) };
    this.awaited.add(request);
    const close = () => {
      this.awaited.delete(request);
      onClosed();
    };
    return {
      keep: (usage) => {
        this.kept.push(keptIn(journal, usage));
        close();
      },
      async discard(usage) {
        try {
          if (usage) await journal.append({ type: 'model_used', purpose: 'discarded', usage });
        } finally {
          close();
        }
      },
    };
  }
}

const sum = (bills: { dollars: number }[]) => bills.reduce((total, { dollars }) => total + dollars, 0);

function keptIn({ events, agent }: Journal, { dollars }: Usage): Kept {
  const since = events.length;
  return {
    dollars: dollars ?? 0,
    isStored: () =>
      events
        .slice(since)
        .some((event) => event.agent === agent && 'usage' in event && event.usage?.dollars === dollars),
  };
}
