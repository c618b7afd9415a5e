import type { Destination } from '../protocol/page-probe';
import { JUDGED_MARK, shownPartOf } from '../protocol/probe-marks';
import { DELETING_ADDRESSES } from '../safety/requests/deleting-addresses';
import { NOTEBOOK_UPKEEP } from '../safety/requests/notebook-server';
import type { Rule } from './session-rules';

/** Firefox lets an extension hold a request, and so needs no rules. */
export const CAN_HOLD = import.meta.env.FIREFOX;

/** The tab that browsers name for the requests of service workers and shared workers. */
export const NO_TAB = -1;

/** Addresses that show by their last segment that a POST only reads or reports. Chrome limits a pattern's size. */
const HARMLESS_ENDINGS = [
  'search|suggest|autocomplete|lookup',
  '_search|_msearch|typeahead',
  'facets|preview|suggestions',
  'multi[-_]search',
  'analytics|collect|track|beacon',
  'heartbeat|ping|poll',
];

type ResourceTypes = NonNullable<Rule['condition']['resourceTypes']>;
const SCRIPTED: ResourceTypes = ['xmlhttprequest', 'ping'];
/** What markup or a redirect can make a page fetch. */
export const EMBEDDED = ['sub_frame', 'image', 'script', 'stylesheet', 'object', 'media'] as const;

interface RuleOptions {
  tabIds: number[];
  /** The hosts of the pages that are acted on. */
  hosts: string[];
  /** Without this only deletes are blocked. */
  blocksWrites: boolean;
  /** Also the tab's own page may not go to an address that deletes. */
  blocksPages: boolean;
  /** Endpoints that have been seen to do no harm. A DELETE is blocked even there. */
  exempt: string[];
  /** Addresses whose GET the user has denied. */
  denied: string[];
  /** No write goes to these, at any time. */
  deniedEndpoints: string[];
  passes: Destination[];
}

const filtersFor = (endpoint: string): string[] => [`|${endpoint}|`, `|${endpoint}?`];

function matching(method: string, regexFilter: string): Rule['condition'] {
  return { regexFilter, isUrlFilterCaseSensitive: true, requestMethods: [method.toLowerCase()] };
}

/** Chrome's rules read no body, so they block by method and tab, and let through what the probe has judged. */
export function backstopRules(options: RuleOptions): Rule[] {
  const { tabIds, hosts, blocksWrites, blocksPages, exempt, denied, deniedEndpoints, passes } = options;
  const rule = (type: 'block' | 'allow', condition: Rule['condition']): Rule => ({
    priority: type === 'allow' ? 2 : 1,
    action: { type },
    condition: { tabIds, resourceTypes: SCRIPTED, ...condition },
  });
  const from = hosts.length > 0 ? { initiatorDomains: hosts } : {};
  const anyType: ResourceTypes = [...SCRIPTED, ...EMBEDDED, 'main_frame'];
  const unlessDeleting = { excludedRequestMethods: ['delete'], resourceTypes: anyType };
  const writeRules = [
    rule('block', { ...from, requestMethods: ['put', 'patch'] }),
    rule('block', { ...from, requestMethods: ['post'], domainType: 'firstParty' }),
    ...HARMLESS_ENDINGS.map((words) => rule('allow', matching('POST', `^[^?]*/(?:${words})(?:$|\\?)`))),
    ...NOTEBOOK_UPKEEP.map(({ method, address }) => rule('allow', matching(method, address))),
  ];
  const addressRules = DELETING_ADDRESSES.map((address) =>
    rule('block', {
      ...matching('GET', address),
      tabIds: tabIds.filter((id) => id !== NO_TAB),
      resourceTypes: blocksPages ? anyType : [...SCRIPTED, ...EMBEDDED],
    }),
  );
  return [
    rule('block', { ...from, requestMethods: ['delete'] }),
    rule('allow', { urlFilter: `${JUDGED_MARK}|` }),
    ...(blocksWrites ? writeRules : []),
    ...addressRules,
    ...denied.map((url) =>
      rule('block', { urlFilter: `|${url}|`, requestMethods: ['get'], resourceTypes: [...SCRIPTED, ...EMBEDDED] }),
    ),
    ...deniedEndpoints
      .flatMap(filtersFor)
      .map((urlFilter) => rule('block', { urlFilter, requestMethods: ['post', 'put', 'patch'] })),
    ...exempt.flatMap(filtersFor).map((urlFilter) => rule('allow', { urlFilter, ...unlessDeleting })),
    ...passes
      .filter(({ method }) => /^(GET|POST|PUT|PATCH|DELETE)$/.test(method))
      .map(({ method, url }) =>
        rule('allow', {
          urlFilter: shownPartOf(url) === url ? `|${url}|` : `|${shownPartOf(url)}`,
          requestMethods: [method.toLowerCase()],
          resourceTypes: anyType,
        }),
      ),
  ];
}
