// What is left of each "Approve 15 like this". The gate and the panel both read it from here.
import type { ApprovalCard } from '../protocol/cards';
import type { JournalEvent } from '../protocol/events';

export interface CountedApproval {
  /** The id of the card that it was given on. */
  id: string;
  card: ApprovalCard;
  /** The call that the card was raised for. */
  call?: string;
  left: number;
}

export class CountedApprovals {
  private readonly raised = new Map<string, Omit<CountedApproval, 'left'>>();
  private readonly given = new Map<string, CountedApproval>();
  /** Calls that do more than read, and have no result yet. */
  private readonly acting = new Set<string>();

  /** From the batch's part before. They hold from the message that starts this part. */
  private carried: CountedApproval[] = [];

  static of(events: readonly JournalEvent[]): CountedApprovals {
    const approvals = new CountedApprovals();
    for (const event of events) approvals.apply(event);
    return approvals;
  }

  get open(): CountedApproval[] {
    return [...this.given.values()].filter(({ left }) => left > 0);
  }

  /** Also one that is used up. */
  get(id: string): CountedApproval | undefined {
    return this.given.get(id);
  }

  apply(event: JournalEvent): void {
    if (event.type === 'run_started' || isWordFromUser(event)) this.given.clear();
    if (event.type === 'routine_started') this.carried = [...(event.approvals ?? [])];
    if (event.type === 'user_message') for (const each of this.carried.splice(0)) this.given.set(each.id, { ...each });
    if (event.type === 'approval_revoked') this.given.delete(event.card);
    if (event.type === 'card_raised' && event.card.kind === 'approval' && event.card.offers.includes('count')) {
      this.raised.set(event.id, { id: event.id, card: event.card, call: event.call });
    }
    if (event.type === 'card_closed' && event.answer.choice === 'approve') {
      const [raised, { count = 1 }] = [this.raised.get(event.id), event.answer];
      if (raised && count > 1) this.given.set(event.id, { ...raised, left: count - 1 });
    }
    const used = event.type === 'call_decided' && this.given.get(event.counted ?? '');
    if (used) used.left--;
    // The same effect may have another route, which a count would let through unasked.
    if (event.type === 'call_decided' && event.risk !== 'read') this.acting.add(event.call);
    if (event.type === 'call_result' && this.acting.delete(event.call) && event.status === 'unknown')
      this.given.clear();
  }
}

/** Whatever the user says may be a correction, which no earlier approval should outlast. */
export function isWordFromUser(event: JournalEvent): boolean {
  if (event.type !== 'card_closed') return event.type === 'user_message';
  const { answer } = event;
  return answer.choice === 'reply' || (answer.choice === 'deny' && Boolean(answer.instruction?.trim()));
}
