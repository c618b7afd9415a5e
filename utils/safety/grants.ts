// What the user has allowed so far in a conversation, read from its journal so that it survives a crash.

import { recordOfCall } from '../journal/call-records';
import { isWebUrl } from '../lib/addresses';
import type { Card } from '../protocol/cards';
import type { EventOf, JournalEvent } from '../protocol/events';
import type { Intent } from '../protocol/intent';
import { likenessOf } from './likeness';
import { siteOf } from './sites/sites';

type Approval = Extract<Card, { kind: 'approval' }>;

export class Grants {
  /** Sites that may be acted on. */
  readonly granted = new Set<string>();
  /** Sites that the user named for this run; they may receive anything. */
  trusted = new Set<string>();
  /** Every site that was read, in a frame too. */
  readonly read = new Set<string>();
  /** Sites that were read as a tab's own page. */
  readonly visited = new Set<string>();
  /** By site, the sites whose data the user let the model bring there. */
  readonly mayReceive = new Map<string, Set<string>>();
  /** What is left of each counted approval. */
  private readonly counts = new Map<string, number>();
  /** Actions that may or may not have happened. */
  private readonly uncertain = new Set<string>();

  private readonly cards = new Map<string, Approval>();

  private applied = 0;

  /** A journal only grows, so each event is read once and a step costs the same however many came before it. */
  private static readonly byJournal = new WeakMap<readonly JournalEvent[], Grants>();

  static of(events: readonly JournalEvent[]): Grants {
    const grants = Grants.byJournal.get(events) ?? new Grants();
    Grants.byJournal.set(events, grants);
    for (const event of events.slice(grants.applied)) grants.apply(event, events);
    grants.applied = events.length;
    return grants;
  }

  isCovered(intent: Intent): boolean {
    return (this.counts.get(countKey(intent)) ?? 0) > 0;
  }

  isUncertain(intent: Intent): boolean {
    return identitiesOf(intent).some((identity) => this.uncertain.has(identity));
  }

  private apply(event: JournalEvent, events: readonly JournalEvent[]): void {
    if ((event.type === 'note' || event.type === 'call_result') && event.url) this.visited.add(siteOf(event.url));
    if (event.type === 'site_read') this.read.add(event.site);
    if (event.type === 'run_started') this.start(event);
    if (event.type === 'card_raised' && event.card.kind === 'approval') this.cards.set(event.id, event.card);
    if (event.type === 'card_closed') this.close(event);
    if (event.type === 'call_decided') this.decide(event);
    if (event.type === 'call_result' && event.status === 'unknown')
      this.doubt(recordOfCall(events, event.call)?.decisions ?? []);
  }

  private start({ url, allowedSites }: EventOf<'run_started'>): void {
    if (isWebUrl(url)) this.granted.add(siteOf(url));
    this.trusted = new Set(allowedSites);
    this.counts.clear();
  }

  private close({ id, answer }: EventOf<'card_closed'>): void {
    const card = this.cards.get(id);
    if (!card || answer.choice !== 'approve') return;
    const { site, intent, concerns, offers } = card;
    if (concerns.includes('new-site')) this.granted.add(site);
    if (concerns.includes('carry-data') || concerns.includes('unoffered-url')) {
      this.mayReceive.set(site, new Set(this.read));
    }
    if (answer.count && offers.includes('count')) this.counts.set(countKey(intent), answer.count - 1);
    for (const identity of identitiesOf(intent)) this.uncertain.delete(identity);
  }

  private decide({ intent, verdict }: EventOf<'call_decided'>): void {
    if (verdict === 'covered') this.counts.set(countKey(intent), (this.counts.get(countKey(intent)) ?? 0) - 1);
    // A task that starts on no site starts on the first one that it opens, before any page could mislead it.
    const isFirstSite = this.granted.size === 0 && this.read.size === 0;
    if (isFirstSite && intent.kind === 'navigate' && verdict === 'allowed') this.granted.add(siteOf(intent.url));
  }

  private doubt(decisions: EventOf<'call_decided'>[]): void {
    if (decisions.every(({ risk }) => risk === 'read')) return;
    for (const { intent } of decisions) for (const identity of identitiesOf(intent)) this.uncertain.add(identity);
    // The same effect may have another route, which a count would let through unasked.
    this.counts.clear();
  }
}

/** The pages that an intent acts on or opens. */
export function urlsOf(intent: Intent): string[] {
  if (intent.kind === 'act') return intent.moves.map(({ url }) => url);
  return intent.kind !== 'memory' && intent.url ? [intent.url] : [];
}

const countKey = (intent: Intent): string => `${urlsOf(intent).map(siteOf)} ${likenessOf(intent)}`;

/** Names each thing that an intent does, in permit that outlive a reload. */
function identitiesOf(intent: Intent): string[] {
  if (intent.kind === 'navigate') return [intent.url];
  if (intent.kind !== 'act') return [];
  return intent.moves.map(({ gesture, target, url }) =>
    [siteOf(url), gesture, target.name, target.surroundings].join('\n'),
  );
}
