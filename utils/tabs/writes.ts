import { Changes } from '../lib/waiting';
import type { Write } from '../protocol/details';
import type { SentWrite } from '../protocol/page-probe';
import type { NetworkLog } from './network-log';
import { outcomeOf, type TrackedWrite } from './write-outcome';

/** After this a write's outcome is unknown, until its answer comes. */
const ANSWER_PATIENCE_MS = 15_000;
/** Once the page or the browser has told of an answer, the other has this long to add what it knows. */
const SECOND_WITNESS_MS = 1000;
const RETRY_PATIENCE_MS = 3000;
const WORTH_RETRYING = [401, 403, 408, 409, 419, 425, 429];
const MAX_WRITES = 500;
/** Of a write's tries, the best counts. */
const RANKS = { refused: 0, unknown: 1, accepted: 2 };

/** The writes that one action has sent, and their answers. */
export class Writes {
  private readonly sent: TrackedWrite[] = [];
  private readonly startedAt = Date.now();
  private readonly changes = new Changes();
  /** How many had been sent when a retry was last waited for. */
  private awaitedRetries = 0;

  constructor(
    private readonly log: Pick<NetworkLog, 'take'>,
    private readonly onChange: () => void,
  ) {}

  add(write: SentWrite, lost?: AbortSignal): void {
    if (this.sent.length < MAX_WRITES) this.sent.push({ ...write, lost, sentAt: Date.now() });
    lost?.addEventListener('abort', () => this.changes.changed(), { once: true });
    this.refresh();
  }

  update(
    id: string,
    facts: Pick<TrackedWrite, 'page' | 'network' | 'broughtPage' | 'formErrors' | 'pageErrors' | 'hasReceipt'>,
  ): void {
    Object.assign(this.sent.find((write) => write.id === id) ?? {}, facts);
    this.refresh();
  }

  /** What was taken for a write has turned out to be none. */
  clear(): void {
    this.sent.length = 0;
  }

  /** Call it when the network log, or anything else that is waited for, has changed. */
  refresh(): void {
    for (const write of this.sent) {
      // A read just before may have had its answer from the same address.
      const { leftAt = 0, sentAt } = write;
      write.network ??= this.log.take(write, leftAt > this.startedAt && leftAt <= sentAt ? leftAt : this.startedAt);
    }
    this.changes.changed();
    this.onChange();
  }

  /** What may be analytics counts only if nothing else was sent. */
  get main(): TrackedWrite[] {
    const main = this.sent.filter(({ isIncidental }) => !isIncidental);
    return main.length > 0 ? main : this.sent;
  }

  /** One for each write, however often the page tried it. */
  get outcomes(): Write[] {
    const best = new Map<string, Write>();
    for (const write of this.main.map(outcomeOf)) {
      if (RANKS[write.outcome] >= RANKS[best.get(write.key)?.outcome ?? 'refused']) best.set(write.key, write);
    }
    return [...best.values()].filter((write, at, all) => !all.slice(at + 1).some((next) => makesUpFor(next, write)));
  }

  /** Waits, within limits, for every answer. True if one came meanwhile, which the page has yet to show. */
  async answered(closed: AbortSignal): Promise<boolean> {
    const isHeard = ({ page, network, broughtPage }: TrackedWrite) => Boolean(page || network || broughtPage);
    const awaited = this.main.filter((write) => !isHeard(write));
    const patience = Math.max(0, ...awaited.map(({ sentAt }) => sentAt + ANSWER_PATIENCE_MS - Date.now()));
    await this.changes.until(() => closed.aborted || awaited.every(isHeard), patience);
    await this.changes.until(() => closed.aborted || this.main.filter(isHeard).every(isFullyKnown), SECOND_WITNESS_MS);
    return awaited.some(isHeard);
  }

  /** After a fault that may pass, gives the page time to try again. True if it has, or if `isInterrupted`. */
  async retried(isInterrupted: () => boolean): Promise<boolean> {
    const count = this.sent.length;
    const mayPass = ({ key, outcome, status = 500 }: Write) =>
      outcome !== 'accepted' &&
      (status >= 500 || WORTH_RETRYING.includes(status)) &&
      this.sent.some((write) => write.key === key && write.page && !write.page.delivery && !write.lost?.aborted);
    if (count === this.awaitedRetries || !this.outcomes.some(mayPass)) return false;
    this.awaitedRetries = count;
    return this.changes.until(() => this.sent.length > count || isInterrupted(), RETRY_PATIENCE_MS);
  }
}

function isFullyKnown({ isScripted, page, network, lost }: TrackedWrite): boolean {
  if (page) return Boolean(network ?? page.delivery ?? (page.status && !page.redirected));
  return network !== undefined && (!isScripted || Boolean(lost?.aborted));
}

/** A page that does not know whether a record exists tries to update it and then creates it, or the other way round. */
function makesUpFor(next: Write, first: Write): boolean {
  const [update, creation] = first.method === 'POST' ? [next, first] : [first, next];
  if (next.outcome !== 'accepted' || first.status !== (first === update ? 404 : 409)) return false;
  return (
    ['PUT', 'PATCH'].includes(update.method) &&
    creation.method === 'POST' &&
    update.url.replace(/\/[^/]+\/?$/, '') === creation.url.replace(/\/$/, '')
  );
}
