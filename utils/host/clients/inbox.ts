import { msg, UserFailure } from '../../i18n/messages';
import { unlessAborted } from '../../lib/waiting';
import type { Call } from '../../protocol/events';

export interface ClientCall {
  call: Call;
  /** Aborts when the client withdraws the call. */
  cancelled: AbortSignal;
}

/** Holds a client's call until its run's driver takes it. */
export class Inbox {
  readonly id = crypto.randomUUID();
  private next = Promise.withResolvers<ClientCall>();
  private isFull = false;

  put(call: ClientCall): void {
    this.isFull = true;
    this.next.resolve(call);
  }

  async take(signal: AbortSignal): Promise<ClientCall> {
    const call = await unlessAborted(signal, this.next.promise);
    this.clear();
    return call;
  }

  /** Returns whether a call was still waiting. */
  clear(): boolean {
    if (!this.isFull) return false;
    this.next = Promise.withResolvers();
    this.isFull = false;
    return true;
  }
}

/** Where a new run's driver picks up the inbox that its journal names. */
export class Inboxes {
  private readonly unclaimed = new Map<string, Inbox>();

  create(): Inbox {
    const inbox = new Inbox();
    this.unclaimed.set(inbox.id, inbox);
    return inbox;
  }

  claim(id: string): Inbox {
    const inbox = this.unclaimed.get(id);
    if (!inbox) throw new UserFailure(msg('clientLost'));
    this.unclaimed.delete(id);
    return inbox;
  }
}
