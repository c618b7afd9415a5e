import { endpointOf } from '../lib/addresses';
import { ignore, sleep } from '../lib/waiting';
import type { Detail, DetailOf } from '../protocol/details';
import type { PageRequest } from '../protocol/intent';
import type { Claim, Destination } from '../protocol/page-probe';
import { LATE_WINDOW_MS, shownPartOf } from '../protocol/probe-marks';
import { harmOfWrite } from '../safety/messages/harm';
import type { ActionRecord, StoppedWrite } from './action-record';
import type { PageLink } from './page-calls';

/** Beyond this many questions to the gate about one action, its writes are dropped unasked. Each key may bring some. */
const MAX_QUESTIONS = 400;
/** Writes that a page sends in one go reach us one by one. */
const GATHERING_MS = 40;
const MAX_SHOWN_TOGETHER = 50;
/** Each new document is told of this many denied writes. */
const MAX_DENIED = 20;

/** A write that the probe or the network backstop stopped. */
export interface Hold {
  /** The call whose action set it off. */
  call: string;
  /** The page that sends it. */
  url: string;
  request: PageRequest;
  /** The action's other stopped writes, which an approval of this one lets go too. */
  others: PageRequest[];
  /** Aborts when the document or the hold is gone. */
  lost: AbortSignal;
}

/** `approved` is the user's yes on a card. `allowed` is a standing rule's, which speaks of this write alone. */
export type HoldVerdict = 'approved' | 'allowed' | 'denied';

/** Takes stopped writes to the user, and fails closed: anything but a yes for a live hold drops it. */
export class Holds {
  /** Blocked writes that may go after all, though their action has ended. The next action may send each once. */
  readonly passes: Destination[] = [];
  denied: Claim['denied'] = [];
  /** Goes up with each hold. */
  turn = 0;
  private readonly pending = new Set<Promise<unknown>>();
  private readonly withdrawals = new Map<string, AbortController>();

  constructor(
    private readonly decideHold: (hold: Hold) => Promise<HoldVerdict>,
    private readonly tell: (news: Detail) => void,
    private readonly forbidsWrite: (url: string) => boolean,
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

  /** Resolves true if the write may go. One action's writes are answered in the order in which they came. */
  async ask(
    record: ActionRecord,
    link: Pick<PageLink, 'url' | 'origin' | 'lost'>,
    request: PageRequest,
  ): Promise<boolean> {
    if (isUnderDenial(record, request)) return false;
    const withdrawal = new AbortController();
    this.withdrawals.set(request.id, withdrawal);
    const lost = AbortSignal.any([link.lost, withdrawal.signal]);
    const hold: StoppedWrite = { request, page: pageOf(link), harm: harmOfWrite(request), lost };
    record.holds.push(hold);
    await record.inTurn(async () => {
      while (!hold.fate) await this.decide(record, hold);
    });
    this.withdrawals.delete(request.id);

    const isReleased = hold.fate === 'released';
    if (hold.fate === 'dropped') this.denied = [...this.denied, { ...request, origin: link.origin }].slice(-MAX_DENIED);
    if (isReleased && request.releasable) record.hasWritten = true;
    if (isReleased && !request.releasable && record.isOver) {
      this.passes.push(request);
      this.tell(unsent(request, 'approved-late'));
    }
    return isReleased && request.releasable;
  }

  /** The addresses of the denied GETs, which markup could load as well as a script. */
  get deniedAddresses(): string[] {
    return this.denied.flatMap(({ method, url }) => (method === 'GET' && shownPartOf(url) === url ? url : []));
  }

  /** A write has been allowed there since. */
  lift({ method, url }: Destination): void {
    this.denied = this.denied.filter((each) => each.method !== method || endpointOf(each.url) !== url);
  }

  withdraw(request: string): void {
    this.withdrawals.get(request)?.abort();
  }

  /** Settles `hold` by an earlier answer, or asks about the gravest of the writes that wait. */
  private async decide(record: ActionRecord, hold: StoppedWrite): Promise<void> {
    if (hold.lost.aborted) hold.fate = 'lost';
    else if (isUnderDenial(record, hold.request) || record.questions >= MAX_QUESTIONS) hold.fate = 'dropped';
    else if (isUnderApproval(record, hold)) hold.fate = this.forbidsWrite(hold.request.url) ? 'dropped' : 'released';
    if (hold.fate) return;

    if (record.questions++ === 0) await sleep(GATHERING_MS);
    const waiting = record.holds.filter((each) => !each.fate && !each.lost.aborted && !isUnderApproval(record, each));
    const lead = waiting.find(({ harm }) => harm) ?? hold;
    const others = waiting
      .filter((each) => each !== lead && (!each.harm || each.harm === lead.harm))
      .slice(0, MAX_SHOWN_TOGETHER)
      .map(({ request }) => request);
    const { page: url, request, lost } = lead;
    const verdict = await this.decideHold({ call: record.call, url, request, others, lost }).catch(() => 'denied');
    lead.fate = lost.aborted ? 'lost' : verdict === 'denied' ? 'dropped' : 'released';
    if (lead.fate === 'dropped' || (lead.fate === 'released' && verdict === 'approved')) lead.answeredAt = Date.now();
  }
}

const isFresh = ({ answeredAt }: StoppedWrite) => answeredAt !== undefined && Date.now() - answeredAt < LATE_WINDOW_MS;

/** One action gets one card, unless it goes on to a different kind of harm. */
function isUnderApproval({ holds }: ActionRecord, { harm }: StoppedWrite): boolean {
  return holds.some((other) => other.fate === 'released' && isFresh(other) && (!harm || harm === other.harm));
}

/** A no covers what else the action sets off, and the page's retries however late they come. */
function isUnderDenial({ holds }: ActionRecord, request: PageRequest): boolean {
  return holds.some((other) => other.fate === 'dropped' && (isFresh(other) || isSameWrite(other.request, request)));
}

/** A blank or srcdoc frame goes by the origin that it inherits. */
export const pageOf = ({ url, origin }: Pick<PageLink, 'url' | 'origin'>): string =>
  url.startsWith('http') ? url : origin;

function isSameWrite(one: PageRequest, other: PageRequest): boolean {
  return JSON.stringify([one.method, one.url, one.fields]) === JSON.stringify([other.method, other.url, other.fields]);
}

export function unsent({ method, url }: PageRequest, cause: DetailOf<'unsent'>['cause']): Detail {
  return { kind: 'unsent', method, url, cause };
}
