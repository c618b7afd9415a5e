import { msg, UserFailure } from '../i18n/messages';

const OPERATION = /\/(chat\/completions|responses|messages|models)$/;
const NEARBY_HOST = /^(localhost|[\d.]+|\[[\da-f:]+\]|[^./:]+|[^/:]+\.(local|lan|internal))(:\d+)?(\/|$)/i;

/** On this machine or, as a rule, on its network. */
export const isNearby = (address: string): boolean => NEARBY_HOST.test(address.trim().replace(/^\w+:\/\//, ''));

/** Reads an address as people paste it: with stray spaces, no scheme, a last slash or an operation's path. */
export function parseAddress(pasted: string): URL {
  const text = pasted.trim();
  const scheme = NEARBY_HOST.test(text) ? 'http://' : 'https://';
  const whole = text.includes('://') ? text : scheme + text;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UserFailure(msg('badAddress', text));
  }
  if (url.username || url.password) {
    throw new UserFailure(msg('addressHasLogin'));
  }
  url.hash = '';
  url.pathname = url.pathname.replace(/\/+$/, '').replace(OPERATION, '');
  return url;
}

/** Keys get copied with spaces, line breaks, quotes and the header's own prefix. */
export function tidyKey(pasted: string | undefined): string | undefined {
  const key = pasted?.replace(/^\s*["']?(Bearer\s)?|["']\s*$/gi, '').replace(/[\s\u200b-\u200d\u2060]/g, '');
  if (key && /[^\x21-\x7e]/.test(key)) {
    throw new UserFailure(msg('badKey'));
  }
  return key || undefined;
}
