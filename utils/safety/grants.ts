// What the user has allowed so far in a conversation, read from its journal so that it survives a crash.

import { recordOfCall } from '../journal/call-records';
import { type CountedApproval, CountedApprovals, isWordFromUser } from '../journal/counted-approvals';
import { folding } from '../journal/fold';
import { isWebUrl } from '../lib/addresses';
import type { ApprovalCard } from '../protocol/cards';
import type { EventOf, JournalEvent } from '../protocol/events';
import type { Intent } from '../protocol/intent';
import { areAlike } from './likeness';
import { rate } from './rate';
import { autosavedBy, CONFIRMABLE_HARMS, type ConfirmableHarm, typesToConfirm } from './repeats';
import { siteOf } from './sites/sites';

interface Confirmable {
  call: string;
  harm: ConfirmableHarm;
}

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
  readonly counted = new CountedApprovals();
  /** The documents that may be saved as they are typed. */
  readonly documents = new Set<string>();
  /** An approved step that may take one more press, such as a delete's Yes, until anything else is done. */
  confirmable?: Confirmable;
  /** The same, while the press that followed it is under way. */
  confirming?: Confirmable & { by: string };
  /** Actions that may or may not have happened. */
  private readonly uncertain = new Set<string>();

  private readonly cards = new Map<string, ApprovalCard>();

  /** The site that a run starts on is granted, unless a client chose it in the user's own browser. */
  private grantsFirstSite = true;

  static readonly of = folding(
    () => new Grants(),
    (grants, event, events) => grants.apply(event, events),
  );

  /** The counted approval that covers this intent, if any. */
  countFor(intent: Intent): CountedApproval | undefined {
    return this.counted.open.find(
      ({ card }) => sitesOf(card.intent) === sitesOf(intent) && areAlike(card.intent, intent),
    );
  }

  isUncertain(intent: Intent): boolean {
    return identitiesOf(intent).some((identity) => this.uncertain.has(identity));
  }

  private apply(event: JournalEvent, events: readonly JournalEvent[]): void {
    if ((event.type === 'note' || event.type === 'call_result') && event.url) this.visited.add(siteOf(event.url));
    this.counted.apply(event);
    if (event.type === 'run_started' || isWordFromUser(event)) {
      this.documents.clear();
      [this.confirmable, this.confirming] = [undefined, undefined];
    }
    if (event.type === 'site_read') this.read.add(event.site);
    if (event.type === 'run_started') this.start(event);
    if (event.type === 'card_raised' && event.card.kind === 'approval') this.cards.set(event.id, event.card);
    if (event.type === 'card_closed') this.close(event);
    if (event.type === 'call_decided') this.decide(event);
    if (event.type === 'call_result' && event.status === 'unknown')
      this.doubt(recordOfCall(events, event.call)?.decisions ?? []);
  }

  private start({ url, allowedSites, client }: EventOf<'run_started'>): void {
    this.grantsFirstSite = client?.isLaunched ?? true;
    if (this.grantsFirstSite && isWebUrl(url)) this.granted.add(siteOf(url));
    this.trusted = new Set(allowedSites);
  }

  private close({ id, answer }: EventOf<'card_closed'>): void {
    const card = this.cards.get(id);
    if (!card || answer.choice !== 'approve') return;
    const { site, intent, concerns, cause = [], isAutosave } = card;
    if (concerns.includes('new-site')) this.granted.add(site);
    if (concerns.includes('carry-data') || concerns.includes('unoffered-url')) {
      this.mayReceive.set(site, new Set(this.read));
    }
    const document = isAutosave && autosavedBy(intent, cause);
    if (document) this.documents.add(document);
    for (const identity of identitiesOf(intent)) this.uncertain.delete(identity);
  }

  private decide({ call, intent, verdict, counted }: EventOf<'call_decided'>): void {
    if (intent.kind === 'act' || intent.kind === 'navigate') {
      const harms = verdict === 'approved' || counted ? rate(intent, []).harms : [];
      const harm = CONFIRMABLE_HARMS.find((each) => harms.includes(each));
      // A tick or a choice may widen what the confirmation deletes, so few moves leave it as it was.
      const changesNothing =
        intent.kind === 'act' && intent.moves.every((move) => move.gesture === 'point' || typesToConfirm(move));
      this.confirming = this.confirmable && { ...this.confirmable, by: call };
      if (!changesNothing) this.confirmable = harm && { call, harm };
    }
    // A task that starts on no site starts on the first one that it opens, before any page could mislead it.
    const isFirstSite = this.grantsFirstSite && this.granted.size === 0 && this.read.size === 0;
    if (isFirstSite && intent.kind === 'navigate' && verdict === 'allowed') this.granted.add(siteOf(intent.url));
  }

  private doubt(decisions: EventOf<'call_decided'>[]): void {
    if (decisions.every(({ risk }) => risk === 'read')) return;
    for (const { intent } of decisions) for (const identity of identitiesOf(intent)) this.uncertain.add(identity);
  }
}

/** The pages that an intent acts on or opens. */
export function urlsOf(intent: Intent): string[] {
  if (intent.kind === 'act') return intent.moves.map(({ url }) => url);
  return intent.kind !== 'memory' && intent.url ? [intent.url] : [];
}

const sitesOf = (intent: Intent): string => urlsOf(intent).map(siteOf).join();

/** Names each thing that an intent does, in terms that outlive a reload. */
function identitiesOf(intent: Intent): string[] {
  if (intent.kind === 'navigate') return [intent.url];
  if (intent.kind !== 'act') return [];
  return intent.moves.map(({ gesture, target, url }) =>
    [siteOf(url), gesture, target.name, target.surroundings].join('\n'),
  );
}
