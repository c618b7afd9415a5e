// Rates a request that a page is about to send. Runs in pages too, so it uses no library.
import { endpointOf } from '../../lib/addresses';
import type { Field } from '../../protocol/intent';
import { toWords } from '../vocabulary/words';
import { type Body, fieldsOf, queryOf } from './body';
import { isId, keyOf, lastPartOf, type Payload, payloadOf, segmentsOf } from './envelope';
import { isReadingForm } from './form';
import { hasMutation, isOnlyQueries, mutationOf } from './graphql';
import { isReadingOperation, isWriting, isWritingOperation } from './operations';
import { isPrivateWrite } from './private-writes';
import {
  givesOrder,
  hasAmount,
  hasContent,
  hasQuery,
  hasStakes,
  namesPeople,
  onlyAsksForResults,
  onlyLocates,
} from './signs';
import { isWritingSql } from './sql';
import { harmOfUrl } from './url';
import {
  ANALYTICS_HOST,
  ANSWER_PATH,
  CHATTER_COMMAND,
  CHATTER_FIELD,
  CHATTER_PATH,
  CHATTER_SECTION,
  COOKIE_CHOICE,
  DRUPAL_LISTING,
  MAYBE_CHATTER_PATH,
  PURE_ANSWER_PATH,
  READING_PATH,
} from './words';

export interface Outgoing {
  method: string;
  url: string;
  body: Body;
  /** With names in lower case. */
  headers?: Record<string, string>;
  /** Sent in a way that gives the page no answer. */
  isBeacon?: boolean;
  /** Sent by `fetch` or XHR. */
  isScripted?: boolean;
  /** Sent by a form that is marked up as a search. */
  isSearch?: boolean;
  /** Present for a form: the `name` of the button that sent it, which may be empty. */
  button?: string;
}

/**
 * `chatter` is analytics and upkeep. `private` is a small write that only the user sees and can take back, such as a
 * draft. `unclear` is a POST that cannot be shown to be a read; it is held like a write.
 */
export type Rating = 'read' | 'chatter' | 'private' | 'unclear' | 'write';

const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS', 'PROPFIND', 'REPORT', 'SEARCH', 'QUERY']);
/** A query that is sent here is kept, or is put to somebody. */
const STORED_QUERY = /^(alerts?|watch(es)?|subscriptions?|chat|ask|questions?|answers?|feedback)$/;
const OVERRIDE_HEADERS = ['x-http-method-override', 'x-http-method', 'x-method-override'];

export function rateRequest(request: Outgoing, pageUrl: string): Rating {
  const url = new URL(request.url);
  const body = fieldsOf(request.body);
  const fields = [...queryOf(url), ...body];
  const method = effectiveMethod(request, fields);
  const last = segmentsOf(url).at(-1) ?? '';

  if (method === 'DELETE') return 'write';
  if (hasMutation(fields)) {
    const mutation = mutationOf(body);
    return mutation && isPrivateWrite(url, mutation) ? 'private' : 'write';
  }
  if (ANALYTICS_HOST.test(url.hostname) && !isSameSite(request.url, pageUrl)) return 'chatter';
  // The query of an analytics request reports what was pressed.
  const isReport = CHATTER_PATH.test(last) && !queryOf(url).some(({ name }) => name === 'id');
  if (harmOfUrl(isReport ? url.origin + url.pathname : request.url)) return 'write';
  if (READING_METHODS.has(method)) {
    const runsSql = /^(query|sql|exec|execute)$/.test(last) && fields.some(({ value }) => isWritingSql(value));
    return runsSql ? 'write' : isChatter(url, []) ? 'chatter' : 'read';
  }
  if (method === 'POST' && isOnlyQueries(body)) return 'read';

  const payload = payloadOf(fields, request.headers);
  const isUpkeep = (CHATTER_PATH.test(last) && isChatter(url, fields)) || segmentsOf(url).at(-2) === 'typing';
  const rating = method === 'POST' ? ratePost(request, url, fields, payload) : isUpkeep ? 'chatter' : 'write';
  if (rating === 'chatter') return rating;
  // `markRead` ends in a reading word.
  const mayBePrivate = rating !== 'read' || payload.operations.some((name) => /mark/i.test(name));
  // Whatever is done on the page /cart may be posted to /cart.
  const isToPage = payload.sharesAddress || endpointOf(request.url) === endpointOf(pageUrl);
  if (mayBePrivate && isPrivateWrite(isToPage ? new URL(url.origin) : url, payload)) return 'private';
  return rating ?? (request.isBeacon && !isSameSite(request.url, pageUrl) ? 'chatter' : 'unclear');
}

function ratePost(request: Outgoing, address: URL, fields: Field[], payload: Payload): Rating | undefined {
  const { operations, args, sharesAddress } = payload;
  const url = sharesAddress ? new URL(address.origin) : address;
  const segments = segmentsOf(url);
  const last = segments.at(-1) ?? '';
  const isEventReport = fields.some(({ name }) => CHATTER_FIELD.test(name));
  const hasWritingSql = [...fields, ...args].some(({ value }) => isWritingSql(value));

  if (fields.some(({ name, value }) => CHATTER_COMMAND.test(`${name.replace(/^_/, '')}=${value}`))) return 'chatter';
  if (/(^|\/)((saved|delete|remove)\b|search[ /](alert|subscription))/.test(segments.join('/'))) return 'write';
  if (request.button !== undefined) {
    const form = { url, body: fieldsOf(request.body), commands: [last, ...operations.map(toWords)] };
    // An editor's text may quote SQL, which a preview does not run.
    const mayRunSql = hasWritingSql && !/preview|cancel/i.test(request.button);
    if (!mayRunSql && isReadingForm({ ...form, button: request.button })) return 'read';
  }
  // A batch may list its procedures in the address, with commas.
  const addressed = url.pathname.replace(/.*\/(?=.)/, '').split(',');
  if (isWriting(last) || addressed.some((name) => isWriting(toWords(lastPartOf(name))))) return 'write';
  // An analytics event may well be about a Delete button.
  if (isEventReport && isChatter(url, fields)) return 'chatter';
  if (operations.some(isWritingOperation) || hasWritingSql) return 'write';
  if (isChatter(url, fields) || isSocketUpkeep(url, request.body)) return 'chatter';
  if (givesOrder(args) || namesPeople(args)) return undefined;
  if (operations.some((name) => mayTrade(toWords(lastPartOf(name)), args)) || mayTrade(last, args)) return undefined;
  if (operations.length > 0) return operations.every(isReadingOperation) ? 'read' : undefined;
  if (STORED_QUERY.test(last)) return undefined;
  // A `limit` that is sent to a card or to the settings is no page size.
  const isSetting = isId(last) || /^(settings|config\w*|account|profile|limits?|quotas?|plan)$/.test(last);
  const asks = onlyAsksForResults(isSetting ? args.filter((field) => !/^(limit|term|skip)$/.test(keyOf(field))) : args);
  return request.isSearch || isReadingAddress(url, args) || asks ? 'read' : undefined;
}

/** One can also get tickets, load a card, list a bicycle and export to somebody's mailbox. */
function mayTrade(words: string, args: Field[]): boolean {
  if (/^(export|download)\b/.test(words)) return hasContent(args);
  return /^(get|load|list)\b/.test(words) && hasAmount(args) && !ANSWER_PATH.test(words.replace(/^list/, ''));
}

function isReadingAddress(url: URL, args: Field[]): boolean {
  const [last = '', before = ''] = segmentsOf(url).reverse();
  // A query that is given a name is being stored.
  if (/^(queries|filter)$/.test(last) && args.some((field) => /^(name|title)$/.test(field.name))) return false;
  if (/\b(and|or|then)\b/.test(last)) return false;
  // Accounts are validated in the sense of being made final.
  if (last === 'validate' && isId(before)) return false;
  if (/^(validate|lookup|autocomplete)$/.test(before) && !isId(last)) return true;
  if (PURE_ANSWER_PATH.test(last) && onlyLocates(args) && (last !== 'list' || before.endsWith('s'))) return true;
  if (READING_PATH.test(last) || url.pathname.endsWith(DRUPAL_LISTING)) return true;
  const isAnswer = ANSWER_PATH.test(last) || /^_?search$/.test(before);
  const setsState = args.some((field) => keyOf(field) === last);
  return isAnswer && hasQuery(args) && !hasContent(args) && !hasStakes(args) && !(setsState && isId(before));
}

function effectiveMethod({ method, headers = {} }: Outgoing, fields: Field[]): string {
  const overrides = [
    ...OVERRIDE_HEADERS.map((name) => headers[name]),
    ...fields.filter(({ name }) => /^_(http)?method$/i.test(name)).map(({ value }) => value),
  ].flatMap((value) => value?.trim().toUpperCase() || []);
  const writing = [...overrides, method].find((each) => /^(DELETE|PUT|PATCH|MERGE)$/.test(each));
  return writing ?? (method === 'POST' && overrides[0] === 'GET' ? 'GET' : method);
}

function isChatter(url: URL, fields: Field[]): boolean {
  const segments = segmentsOf(url);
  const last = segments.at(-1) ?? '';
  // A calendar's event has guests and times, a poll has choices, and a parcel's tracking belongs to an order.
  const isRecord = fields.some(({ name }) =>
    /^(start(_?(time|date))?|date|summary|choice|option(_?id)?|vote)(\.|$)/i.test(name),
  );
  const isOfRecord = isId(segments.at(-2) ?? '') && /^(tracking|poll|ping|metrics|events?|collect|logs?)$/.test(last);
  if ((isRecord && /^(events?|poll)$/.test(last)) || isOfRecord || namesPeople(fields)) return false;
  const isEvent = fields.some(({ name, value }) => CHATTER_FIELD.test(name) || value === 'pageview');
  if (!isEvent && (hasAmount(fields) || (last === 'ping' && hasContent(fields)))) return false;
  if (CHATTER_PATH.test(last) || url.pathname.startsWith('/cdn-cgi/')) return true;
  if (/^(token|session|auth) (refresh|extend|touch)$|flags (evaluate|decide)$/.test(segments.slice(-2).join(' ')))
    return true;
  if (/^(consent|cookies)$/.test(last)) return fields.some(({ name }) => COOKIE_CHOICE.test(toWords(name)));
  if (!MAYBE_CHATTER_PATH.test(last)) return false;
  const isTopLevel = segments.filter((segment) => !/^(api|v\d+)$/.test(segment)).length === 1;
  if (isTopLevel && /^(collect|track|log)$/.test(last)) return true;
  return segments.slice(0, -1).some((segment) => CHATTER_SECTION.test(segment)) || isEvent;
}

/** Socket.IO's handshake and its answer to a ping. Its other packets are the application's. */
function isSocketUpkeep(url: URL, body: Body): boolean {
  return url.searchParams.has('EIO') && typeof body === 'string' && /^(\d+:)?([1-3]$|4[01])/.test(body);
}

/** A guess at the registrable domain, since the list of public suffixes is too large for a page script. */
export function isSameSite(url: string, other: string): boolean {
  const siteOf = (address: string) => {
    const host = URL.parse(address)?.hostname ?? '';
    return /^[\d.]+$/.test(host) ? host : (/[^.]+\.((com?|org|net|gov|ac|edu)\.\w\w|[^.]+)$/.exec(host)?.[0] ?? host);
  };
  return siteOf(url) === siteOf(other);
}

/** Whether a script is an application's own, which it may serve from another site's CDN. */
export function isOwnCode(url: string, page: string): boolean {
  return isSameSite(url, page) || /chunk|assets|static|bundle/i.test(endpointOf(url));
}
