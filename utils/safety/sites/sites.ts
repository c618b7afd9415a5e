import { getDomain } from 'tldts';
import { msg, UserFailure } from '../../i18n/messages';
import { isWebUrl } from '../../lib/addresses';

/**
 * The registrable domain of a URL or host name, or the host name where there is none. Empty for a page that is not
 * on the web. Private suffixes count, so two people's github.io pages are two sites.
 */
export function siteOf(address: string): string {
  const bare = address.trim().replace(/^blob:/, '');
  const url = /^[a-z][\w+.-]*:(?!\d)/i.test(bare) ? bare : `http://${bare.replace(/^\*\./, '')}`;
  if (!isWebUrl(url)) return '';
  const host = new URL(url).hostname.replace(/\.$/, '');
  return getDomain(host, { allowPrivateDomains: true }) ?? host;
}

/** The site that the user means by what they typed. */
export function requireSite(typed: string): string {
  const site = /\s|^[^/]*[,;]/.test(typed.trim()) ? '' : siteOf(typed);
  if (!site) throw new UserFailure(msg('notASite', typed));
  return site;
}

/** Match patterns for every page of a site. */
export function patternsOf(site: string): string[] {
  const isAddress = /^[\d.]+$|^\[/.test(site);
  return [isAddress ? `*://${site}/*` : `*://*.${site}/*`];
}
