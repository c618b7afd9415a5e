import { endpointOf } from '../../../lib/addresses';
import type { Outgoing, Rating } from '../../../safety/requests/rate-request';
import { identityOf } from '../../../safety/requests/sent-write';

type Write = Outgoing & { rating?: Rating; habit?: string };

const channelOf = ({ method, url, habit = url }: Write): string => `${method} ${endpointOf(habit)}`;

/** The writes that were not allowed, which a page may try again: by a timer, an autosave or an outbox. */
export class Denials {
  private readonly byChannel = new Map<string, Set<string>>();

  get isEmpty(): boolean {
    return this.byChannel.size === 0;
  }

  add(write: Write): void {
    const identities = this.byChannel.get(channelOf(write)) ?? new Set();
    this.byChannel.set(channelOf(write), identities.add(JSON.stringify(identityOf(write))));
  }

  has(write: Write): boolean {
    return !this.isEmpty && Boolean(this.byChannel.get(channelOf(write))?.has(JSON.stringify(identityOf(write))));
  }

  /** What is unclear may be a read, on a site that sends everything to one address. */
  hasLike(write: Write): boolean {
    return this.has(write) || (write.rating === 'write' && this.byChannel.has(channelOf(write)));
  }

  /** A write has been allowed there since. */
  lift(write: Write): void {
    this.byChannel.delete(channelOf(write));
  }

  clear(): void {
    this.byChannel.clear();
  }
}
