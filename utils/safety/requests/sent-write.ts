// Describes a write as it leaves, so that its answer and its retries can be told. Runs in pages too.

import { endpointOf } from '../../lib/addresses';
import type { Field } from '../../protocol/intent';
import type { SentWrite } from '../../protocol/page-probe';
import { saltedDigest } from '../salted-digest';
import { anyPhrase, toWords } from '../vocabulary/words';
import { fieldsOf, queryOf } from './body';
import { isReportWord } from './chatter';
import { commandOf } from './procedures';
import { isSameSite, type Outgoing, type Rating } from './rate-request';

/** What a page renews when it tries again. */
const RENEWED = anyPhrase(
  'csrf*,xsrf,token,nonce,wpnonce,sectok,signature,timestamp,ts,attempt*,retry,retries,request id,idempotency*,etag',
);

/** The same for a write and the page's retries of it. */
export function identityOf({ method, url, body }: Outgoing): unknown[] {
  const fields = [...queryOf(new URL(url)), ...fieldsOf(body)];
  const isRpc = fields.some(({ name }) => name === 'jsonrpc');
  // A GraphQL client sends an operation's hash, and its text too once the server says that it does not know that.
  const isHashed = fields.some(({ name }) => name.endsWith('persistedQuery.sha256Hash'));
  const isLasting = ({ name }: Field) =>
    !(
      RENEWED.test(toWords(name)) ||
      name === '_' ||
      (isRpc && name === 'id') ||
      (isHashed && /^(\d+\.)?query$/.test(name))
    );
  return [method, endpointOf(url), fields.filter(isLasting).map(({ name, value }) => [name, value])];
}

/** It goes to the page's own site, or to a backend elsewhere that the user is signed in to. */
export const isApplications = ({ url, headers = {} }: Outgoing, pageUrl: string): boolean =>
  isSameSite(url, pageUrl) || /^bearer /i.test(headers.authorization ?? '');

export function sentWriteOf(request: Outgoing, rating: Rating, pageUrl: string): SentWrite {
  const { method, url, headers, isBeacon = false, isScripted = false, button } = request;
  const body = fieldsOf(request.body);
  const address = new URL(url);
  const mayBeReport =
    isBeacon || !isApplications(request, pageUrl) || address.pathname.split('/').map(toWords).some(isReportWord);
  return {
    id: crypto.getRandomValues(new Uint32Array(2)).join('-'),
    // The chunks of an upload differ only in where they begin.
    key: saltedDigest([...identityOf(request), headers?.['upload-offset'], headers?.['content-range']]),
    method,
    url: endpointOf(url),
    command: commandOf(url, body) || undefined,
    // A WebDAV client makes sure of the folder before each upload, and is refused if that is there.
    isIncidental: (rating === 'unclear' && mayBeReport) || method === 'MKCOL',
    isScripted,
    formFields: button === undefined ? undefined : [...new Set(body.map(({ name }) => name))],
  };
}
