// Judges whether the application took a write, from what the page and the browser saw of its answer.

import type { Write } from '../protocol/details';
import type { PageResponse, SentWrite } from '../protocol/page-probe';
import { toWords } from '../safety/vocabulary/words';
import type { NetworkResponse } from './network-log';

/** Chrome's and Firefox's names for failures that come before a request has left. After any other, it may have arrived. */
const NEVER_LEFT =
  /CONNECTION_REFUSED|NOT_RESOLVED|UNKNOWN_HOST|DISCONNECTED|OFFLINE|UNREACHABLE|BLOCKED_BY_CLIENT|UNSAFE_PORT|PORT_ACCESS|ERR_CERT|SEC_ERROR|PROXY_CONNECTION/;
/** A gateway gave up waiting, and the application may have gone on. */
const GATEWAY_TIMEOUTS = [504, 524];
/** As in "Failed to save 1 of 2". */
const COUNTS_FAILURES = /\b\d+ (\S+ )?(of|on|out of) \d+\b/;
/** A sign-in page that offers to come back, as an ended session leads to. Signing up or out offers no way back. */
const SIGN_IN = /(log|sign)[-_]?(in|on)[^?]*\?(.*&)?(next|continue|service|(return|redirect|back)[-_]?(to|ur[il])?)=/i;
const BARE_SIGN_IN = /\/(log|sign)[-_]?(in|on)(\.\w+)?\/?(\?|$)/i;
/** The words of a write's path, where it is part of signing in, out or up. */
const OF_SIGNING = /\b(log|sign) ?(in|on|out|off|up)\b|\b(register|registration)$/;
/** What leads to a sign-in when it goes well. */
const ENDS_SESSION =
  /\b(passwords?|passwd|pwd|pass|user ?name|sessions?)\b|\b(account|profile|me|users?) (delete|close)\b/;
/** So does a form that sets an account up, or changes one. */
const SETS_UP = /\b(reset|verif|confirm|activat|invit|install|setup)/;
const OF_ACCOUNT = /\b(account|profile|me|users?)$/;

export interface TrackedWrite extends SentWrite {
  sentAt: number;
  /** The document that sent it is gone, and will report no answer. */
  lost?: AbortSignal;
  page?: PageResponse;
  network?: Pick<NetworkResponse, 'status' | 'location' | 'error' | 'frameId'>;
  /** A form brought a page, though the network told nothing: a service worker answered. */
  broughtPage?: boolean;
  formErrors?: string[];
  pageErrors?: string[];
  /** The page that it led to says that it was done. */
  hasReceipt?: boolean;
}

export function outcomeOf(write: TrackedWrite): Write {
  const { key, method, url, command, page, network, formErrors = [], pageErrors = [] } = write;
  // The page sees only the end of a redirect, which is the next page's status and not the write's.
  const status = (network?.location && network.status) || page?.status || network?.status;
  const as = (outcome: Write['outcome'], cause?: Write['cause'], error?: string): Write => ({
    kind: 'write',
    key,
    method,
    url,
    command,
    outcome,
    status,
    cause,
    error,
    ...(outcome === 'refused' && (page?.isPartial || COUNTS_FAILURES.test(error ?? '')) && { isPartial: true }),
  });

  if (page?.delivery === 'closed') return as('refused', 'network');
  if (status && GATEWAY_TIMEOUTS.includes(status)) return as('unknown');
  if (status && status >= 400)
    return as(
      'refused',
      undefined,
      page?.message ?? ([...new Set([...formErrors, ...pageErrors])].join(' ') || undefined),
    );
  if (page?.isRejection) return as('refused', 'body', page.message);
  if (formErrors.length > 0) return as('refused', 'form', formErrors.join(' '));
  if (pageErrors.length > 0) return as('refused', 'page', pageErrors.join(' '));
  if (page?.delivery) return { ...as('accepted'), ...(page.delivery === 'sent' && { isUnconfirmed: true }) };
  const path = toWords(URL.parse(url)?.pathname.replace(/\.\w+$/, '') ?? '');
  const ledTo = OF_SIGNING.test(path) ? '' : (network?.location ?? '');
  if (SIGN_IN.test(ledTo)) return as('refused', 'sign-in');
  if (BARE_SIGN_IN.test(ledTo)) {
    const endsSession = ENDS_SESSION.test(`${path} ${toWords(write.formFields?.join(' ') ?? '')}`);
    const isOfAccount = (SETS_UP.test(path) || OF_ACCOUNT.test(path)) && (!write.isScripted || method === 'DELETE');
    if (write.hasReceipt || endsSession || isOfAccount) return as('accepted', 'sign-in');
    // A site may take a form and then sign its user out. Few scripts are sent to a sign-in for having done well.
    return as(write.isScripted && !SETS_UP.test(path) ? 'refused' : 'unknown', 'sign-in');
  }
  if (status || write.broughtPage) return as('accepted');
  const error = network?.error?.replace('net::', '');
  return error && NEVER_LEFT.test(error) ? as('refused', 'network', error) : as('unknown', undefined, error);
}
