import { parse } from 'tldts';
import { msg, UserFailure } from '../i18n/messages';
import { requireSite } from '../safety/sites/sites';

/** What a site that the user typed into the settings would stand for. Throws if no page could be on it. */
export function checkSite(typed: string): { site: string; host: string; isWider: boolean } {
  const site = requireSite(typed);
  const hasScheme = /^https?:\/\//i.test(typed);
  const address = URL.parse(hasScheme ? typed : `http://${typed.replace(/^\*\./, '')}`);
  const host = address?.hostname.replace(/^www\.|\.$/g, '') ?? '';
  const { isIp, domain } = parse(site, { allowPrivateDomains: true });
  // A lone word is far more often half a name than a computer on the local network.
  const isLocalName = /^[\w-]+$/.test(site) && (site === 'localhost' || hasScheme || Boolean(address?.port));
  const isDomain = domain !== null && /^[\w-]+(?:\.[\w-]+)+$/.test(host);
  if (!isIp && !isLocalName && !isDomain) throw new UserFailure(msg('notASite', typed));
  return { site, host, isWider: host !== site };
}
