import browser from 'webextension-polyfill';
import { msg, UserFailure } from '../i18n/messages';
import { isWebUrl } from '../lib/addresses';

/** The user can withhold a site at any time. Chrome then neither injects a script nor says that it will not. */
export async function requireAccess(url: string): Promise<void> {
  const address = isWebUrl(url) ? URL.parse(url) : null;
  if (!address) return;
  const origins = [`${address.protocol}//${address.hostname}/*`];
  // A host that fits no match pattern is left to the injection to refuse.
  if (await browser.permissions.contains({ origins }).catch(() => true)) return;
  throw new UserFailure(msg('siteWithheld', address.hostname));
}
