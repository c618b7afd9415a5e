import { withoutFragment } from '../../../lib/addresses';
import { JUDGED_MARK } from '../../../protocol/probe-marks';
import { looksDeleting } from '../../../safety/requests/deleting-addresses';
import { harmOfUrl } from '../../../safety/requests/url';

/** The whole address without its fragment, or undefined if it leads to no server. */
export function serverUrl(address: unknown): string | undefined {
  const url = URL.parse(String(address), document.baseURI);
  return url?.protocol.startsWith('http') ? withoutFragment(url.href) : undefined;
}

export const canWrite = (method: string): boolean => method !== 'GET' && method !== 'HEAD';

/** The backstop would block a write, and also a read of a record that is called "delete-old". */
export const needsMark = (method: string, url: string): boolean =>
  canWrite(method) || (looksDeleting(url) && !harmOfUrl(url));

/** Keeps the address as the page wrote it, for the sake of any wrapper of its own beneath ours. */
export const markJudged = (address: unknown): string => String(address).replace(/#.*|$/s, JUDGED_MARK);
