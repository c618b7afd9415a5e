import { ignore } from '../lib/waiting';
import type { Detail, DetailOf } from '../protocol/details';
import type { PageRequest } from '../protocol/intent';
import type { Destination } from '../protocol/page-probe';
import type { ActionRecord } from './action-record';
import type { PageLink } from './page-calls';

/** Beyond this many in one action, writes are dropped unasked. */
const MAX_HOLDS = 100;

/** A write that the probe or the network backstop stopped. */
export interface Hold {
  /** The call whose action set it off. */
  call: string;
  /** The page that sends it. */
  url: string;
  request: PageRequest;
  /** Aborts when the document or the hold is gone. */
  lost: AbortSignal;
}

/** Takes stopped writes to the user, and fails closed: anything but a yes for a live hold drops it. */
export class Holds {
  /** Blocked writes that were approved after their action's result. The next action may send each once. */
  readonly passes: Destination[] = [];
  /** Goes up with each hold. */
  turn = 0;
  private readonly pending = new Set<Promise<unknown>>();
  private readonly withdrawals = new Map<string, AbortController>();

  constructor(
    private readonly decideHold: (hold: Hold) => Promise<boolean>,
    private readonly tell: (news: Detail) => void,
  ) {}

  /** Makes `decided` wait for `work` too. */
  track<Value>(work: Promise<Value>): Promise<Value> {
    const settled: Promise<unknown> = work.catch(ignore).then(() => this.pending.delete(settled));
    this.pending.add(settled);
    this.turn++;
    return work;
  }

  async decided(): Promise<void> {
    while (this.pending.size > 0) await Promise.all(this.pending);
  }

  /** Resolves true if the write may go. */
  async ask(record: ActionRecord, link: PageLink, request: PageRequest): Promise<boolean> {
    // A page that retries what the user refused gets the same answer.
    const isRetry = record.holds.some((hold) => hold.fate === 'dropped' && isSameWrite(hold.request, request));
    if (isRetry || record.holds.length >= MAX_HOLDS) return false;

    const hold: ActionRecord['holds'][number] = { request };
    record.holds.push(hold);
    const withdrawal = new AbortController();
    this.withdrawals.set(request.id, withdrawal);
    const lost = AbortSignal.any([link.lost, withdrawal.signal]);
    const approved = await this.decideHold({ call: record.call, url: pageOf(link), request, lost }).catch(() => false);
    this.withdrawals.delete(request.id);

    hold.fate = lost.aborted ? 'lost' : approved ? 'released' : 'dropped';
    const isReleased = hold.fate === 'released';
    if (isReleased && request.releasable) record.hasWritten = true;
    if (isReleased && !request.releasable && record.isOver) {
      this.passes.push(request);
      this.tell(unsent(request, 'approved-late'));
    }
    return isReleased && request.releasable;
  }

  withdraw(request: string): void {
    this.withdrawals.get(request)?.abort();
  }
}

/** A blank or srcdoc frame goes by the origin that it inherits. */
export const pageOf = ({ url, origin }: PageLink): string => (url.startsWith('http') ? url : origin);

function isSameWrite(one: PageRequest, other: PageRequest): boolean {
  return JSON.stringify([one.method, one.url, one.fields]) === JSON.stringify([other.method, other.url, other.fields]);
}

export function unsent({ method, url }: PageRequest, cause: DetailOf<'unsent'>['cause']): Detail {
  return { kind: 'unsent', method, url, cause };
}
