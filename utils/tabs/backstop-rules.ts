import type { Destination } from '../protocol/page-probe';
import { JUDGED_MARK, shownPartOf } from '../protocol/probe-marks';
import type { Rule } from './session-rules';

/** Addresses that show by their last segment that a POST only reads or reports. Chrome limits a pattern's size. */
const HARMLESS_ENDINGS = [
  'search|suggest|autocomplete|lookup',
  'analytics|collect|track|beacon',
  'heartbeat|ping|poll',
];

export interface BackstopScope {
  tabId: number;
  /** The hosts of the pages that are acted on. */
  hosts: string[];
  /** Endpoints that have been seen to do no harm. A DELETE is blocked even there. */
  exempt: string[];
  passes: Destination[];
}

/** Chrome's rules read no body, so they block by method and tab, and let through what the probe has judged. */
export function backstopRules({ tabId, hosts, exempt, passes }: BackstopScope): Rule[] {
  const rule = (type: 'block' | 'allow', condition: Rule['condition']): Rule => ({
    priority: type === 'allow' ? 2 : 1,
    action: { type },
    condition: { tabIds: [tabId], resourceTypes: ['xmlhttprequest', 'ping'], ...condition },
  });
  const from = hosts.length > 0 ? { initiatorDomains: hosts } : {};
  const unlessDeleting = { excludedRequestMethods: ['delete'] };
  return [
    rule('block', { ...from, requestMethods: ['put', 'patch', 'delete'] }),
    rule('block', { ...from, requestMethods: ['post'], domainType: 'firstParty' }),
    rule('allow', { urlFilter: `${JUDGED_MARK}|` }),
    ...HARMLESS_ENDINGS.map((words) =>
      rule('allow', {
        regexFilter: `^[^?]*/(?:${words})(?:$|\\?)`,
        isUrlFilterCaseSensitive: true,
        requestMethods: ['post'],
      }),
    ),
    ...exempt.flatMap((endpoint) =>
      [`|${endpoint}|`, `|${endpoint}?`].map((urlFilter) => rule('allow', { urlFilter, ...unlessDeleting })),
    ),
    ...passes.map(({ method, url }) =>
      rule('allow', {
        urlFilter: shownPartOf(url) === url ? `|${url}|` : `|${shownPartOf(url)}`,
        requestMethods: [method.toLowerCase()],
      }),
    ),
  ];
}
