// The gate's whole policy, as a pure function of the intent, the journal and the settings.

import { msg } from '../i18n/messages';
import { movesOf, recordOfCall } from '../journal/call-records';
import { lastOf } from '../journal/runs';
import { isWebUrl } from '../lib/addresses';
import type { Concern, Offer } from '../protocol/cards';
import type { JournalEvent } from '../protocol/events';
import type { Intent, Move, Risk } from '../protocol/intent';
import type { Settings } from '../protocol/settings';
import type { UserText } from '../protocol/user-text';
import { destinationOf, rateMove } from './controls/rate-move';
import { type Coverage, coverageOf } from './coverage';
import { Grants, urlsOf } from './grants';
import { couldBeRead, isSensitive, rate } from './rate';
import { autosavedBy } from './repeats';
import { isUsersOwnText, wasOffered, wasWrittenByModel } from './sites/provenance';
import { siteOf } from './sites/sites';

interface JudgeContext {
  events: readonly JournalEvent[];
  settings: Settings;
  /** The agent may only read, whatever the mode. */
  readOnly: boolean;
  /** The call that the intent belongs to. */
  call?: string;
}

export interface Judgement {
  risk: Risk;
  /** Why the step is forbidden outright. */
  refusal?: UserText;
  site: string;
  /** Why the user must be asked. With none, the step runs. */
  concerns: Concern[];
  offers: Offer[];
  /** Present if an earlier approval answers the concerns. */
  covered?: Coverage;
  /** For a request or a page's question: what was done to the page just before. */
  cause?: Move[];
  isAutosave?: boolean;
}

interface SiteConcern {
  site: string;
  concern: Concern;
}

export function judge(intent: Intent, context: JudgeContext): Judgement {
  const { settings, events } = context;
  const record = context.call && intent.kind !== 'read' ? recordOfCall(events, context.call) : undefined;
  const cause = (intent.kind === 'request' || intent.kind === 'dialog') && record ? movesOf(record) : [];
  const { risk, harms } = rate(intent, settings.readingEndpoints, cause);
  const ownSite = intent.kind === 'memory' ? (intent.site ?? '') : siteOf(urlsOf(intent)[0] ?? '');
  const refusal = refusalOf(intent, risk, context);
  if (refusal || intent.kind === 'read') return { risk, refusal, site: ownSite, concerns: [], offers: [] };

  const grants = Grants.of(events);
  const crossings = siteConcerns(intent, grants, context);
  const site = crossings[0]?.site ?? ownSite;
  if (crossings.some((crossing) => crossing.site !== site)) {
    const refusal = 'This step involves several sites that need permission. Work on one site at a time.';
    return { risk, refusal, site, concerns: [], offers: [] };
  }

  const others = new Set(crossings.map(({ concern }) => concern));
  if (intent.kind === 'memory') others.add('memory');
  if (grants.isUncertain(intent)) others.add('unknown-outcome');
  if (settings.mode === 'ask' && harms.length === 0 && intent.kind !== 'request') others.add('every-step');

  const countable = harms.length > 0 && settings.mode === 'normal' && !isSensitive(intent, harms);
  const offers: Offer[] = [];
  if (countable) offers.push('count');
  if (crossings.length > 0) offers.push('always');
  const mayRead = intent.kind === 'request' && couldBeRead(intent.request);
  if (mayRead && !harms.includes('delete')) offers.push('reads');
  const mayBeCovered = harms.length > 0 && settings.mode === 'normal' && others.size === 0;
  const covered = mayBeCovered ? coverageOf({ intent, harms, isCountable: countable, record }, events) : undefined;
  const isSave = intent.kind === 'request' && countable && harms.join() === 'write';
  return {
    risk,
    site,
    concerns: [...harms, ...others],
    offers,
    covered,
    ...(cause.length > 0 && { cause }),
    ...(isSave && autosavedBy(intent, cause) && { isAutosave: true }),
  };
}

/** Why this address may not be opened or read, if so. */
export function blockOn(url: string, { blockedSites }: Settings): string | undefined {
  const site = siteOf(url);
  if (!site || !blockedSites.includes(site)) return undefined;
  return `${site} is on the user's block list. Leave it, and do the task without it or finish.`;
}

function refusalOf(intent: Intent, risk: Risk, { settings, readOnly }: JudgeContext): UserText | undefined {
  if (intent.kind === 'navigate' && !isWebUrl(intent.url)) return 'Only http and https addresses can be opened.';
  const moves = intent.kind === 'act' ? intent.moves : [];
  const targets = moves.map(({ href, form }) => form?.action ?? href ?? '');
  const requested = intent.kind === 'request' ? [intent.request.url] : [];
  const block = [...urlsOf(intent), ...targets, ...requested].map((url) => blockOn(url, settings)).find(Boolean);
  if (block || risk === 'read') return block;
  if (settings.mode === 'read-only') return msg('readOnly');
  return readOnly ? 'You may only read, search and follow links.' : undefined;
}

function siteConcerns(intent: Intent, grants: Grants, { settings, events }: JudgeContext): SiteConcern[] {
  const isTrusted = (site: string) => grants.trusted.has(site) || settings.grantedSites.includes(site);
  const isNew = (site: string) => !isTrusted(site) && !grants.granted.has(site);
  /** The model has read something that this site has not been allowed to receive. */
  const couldLeakTo = (site: string) =>
    !isTrusted(site) &&
    [...grants.read].some((source) => {
      const isInvitedFrame = isTrusted(source) && !grants.visited.has(source);
      return source !== site && !isInvitedFrame && !grants.mayReceive.get(site)?.has(source);
    });

  function ofAddress(url: string, acts: boolean, isMadeUp: () => boolean): SiteConcern[] {
    const site = siteOf(url);
    const found: SiteConcern[] = acts && isNew(site) ? [{ site, concern: 'new-site' }] : [];
    if (couldLeakTo(site) && isMadeUp()) found.push({ site, concern: 'unoffered-url' });
    return found;
  }

  function ofMove(move: Move): SiteConcern[] {
    const acts = rateMove(move) !== 'read';
    const link = destinationOf(move);
    // An editor turns a typed address into a link, which would otherwise pass as the page's own.
    if (link) return ofAddress(link, acts, () => wasWrittenByModel(link, events) && !wasOffered(link, events));
    const site = siteOf(move.url);
    const found: SiteConcern[] = acts && isNew(site) ? [{ site, concern: 'new-site' }] : [];
    const text = typedText(move);
    // The user's message holds a password's placeholder too, but gave it for the site where the task began.
    const isElsewhere = move.field === 'secret' && site !== siteOf(lastOf(events, 'run_started')?.url ?? '');
    const isOwn = () => isUsersOwnText(text, events) && !(isElsewhere && text.includes('{{'));
    if (text && couldLeakTo(site) && !isOwn()) found.push({ site, concern: 'carry-data' });
    const receiver = siteOf(move.form?.action ?? '') || site;
    if (receiver !== site && isNew(receiver) && found.length === 0) found.push({ site: receiver, concern: 'new-site' });
    return found;
  }

  if (intent.kind === 'act') return intent.moves.flatMap(ofMove);
  if (intent.kind !== 'navigate') return [];
  const { url } = intent;
  const acts = rate(intent, []).risk !== 'read';
  return ofAddress(url, acts, () => !isSearch(url, settings) && !wasOffered(url, events));
}

function typedText({ gesture, value = '', target }: Move): string {
  if (gesture === 'edit') return ['checkbox', 'radio', 'switch'].includes(target.role) ? '' : value;
  // A named key, such as Tab, spells nothing.
  return gesture === 'key' && !/^([a-z]+\+)*(enter|tab|escape|arrow[a-z]+|page[a-z]+|home|end)$/i.test(value)
    ? value
    : '';
}

function isSearch(url: string, { searchUrl }: Settings): boolean {
  return url.startsWith(searchUrl.slice(0, searchUrl.indexOf('%s'))) && siteOf(url) === siteOf(searchUrl);
}
