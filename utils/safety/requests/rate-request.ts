// Rates a request that a page is about to send. Runs in pages too, so it uses no library.
import { endpointOf } from '../../lib/addresses';
import type { Field } from '../../protocol/intent';
import { STATIC_FILE } from '../../protocol/probe-marks';
import { toWords } from '../vocabulary/words';
import { type Body, fieldsOf, queryOf } from './body';
import {
  ANALYTICS_HOST,
  CHATTER_PATH,
  hasEvent,
  isChatter,
  isSocketUpkeep,
  isUpkeepAddress,
  isUpkeepCommand,
} from './chatter';
import { lastPartOf, type Payload, payloadOf, segmentsOf } from './envelope';
import { isReadingForm, redrawsForm } from './form';
import { hasMutation, isOnlyQueries, mutationOf } from './graphql';
import { isNotebookUpkeep } from './notebook-server';
import { isWriting, isWritingOperation } from './operations';
import { savesWindowLayout } from './preferences';
import { isPrivateWrite, removesOwnEntry, startsDraft } from './private-writes';
import { isReadingPost } from './reads';
import { isRehearsal } from './signs';
import { hasWritingSql } from './sql';
import { harmOfUrl, isSignedCommand, storesByGet } from './url';
import { RESETTING } from './url-words';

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
  /** The page goes there. */
  isNavigation?: boolean;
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
/** In Struts and WebWork, this method of any action only draws its form. */
const SHOWS_FORM = /\w!(input|default)\.(action|jspa|do)$/;
const FOLDER = /(?<!\d)\/(archive|trash)\/$/i;
const OVERRIDE_HEADERS = ['x-http-method-override', 'x-http-method', 'x-method-override'];

export function rateRequest(request: Outgoing, pageUrl: string): Rating {
  const url = new URL(request.url);
  const body = fieldsOf(request.body);
  const fields = [...queryOf(url), ...body];
  const method = effectiveMethod(request, fields);
  const last = segmentsOf(url).at(-1) ?? '';

  if (removesOwnEntry(method, url, fields)) return 'private';
  if (method === 'DELETE') return 'write';
  if (request.method === 'POST' && request.isScripted && redrawsForm(url, body)) return 'read';
  if (hasMutation(fields)) {
    const mutation = mutationOf(body);
    return mutation && isPrivateWrite(url, mutation) ? 'private' : 'write';
  }
  if (isNotebookUpkeep(method, request.url) || savesWindowLayout(url, body)) return 'chatter';
  if (ANALYTICS_HOST.test(url.hostname) && !isSameSite(request.url, pageUrl)) return 'chatter';
  // The query of an analytics request reports what was pressed.
  const isReport = CHATTER_PATH.test(last) && !queryOf(url).some(({ name }) => name === 'id');
  if (!listsFolder(url, pageUrl) && harmOfUrl(isReport ? url.origin + url.pathname : request.url)) return 'write';
  if (READING_METHODS.has(method)) {
    const runsSql = /^(query|sql|exec|execute)$/.test(last) && hasWritingSql(url, fields);
    if (request.isNavigation && isSameSite(request.url, pageUrl) && isSignedCommand(url, pageUrl)) return 'unclear';
    const resets = request.isScripted && RESETTING.test(last) && !/^get /.test(last) && !STATIC_FILE.test(url.pathname);
    const { isScripted = false, isNavigation } = request;
    if ((isScripted || isNavigation) && isSameSite(request.url, pageUrl) && storesByGet(url, isScripted))
      return isPrivateWrite(url, payloadOf(fields)) ? 'private' : 'write';
    return runsSql || resets ? 'write' : isChatter(url, []) ? 'chatter' : 'read';
  }
  if (method === 'POST' && isOnlyQueries(body)) return 'read';

  const payload = payloadOf(fields, request.headers);
  if (isUpkeepAddress(url, fields, method === 'POST')) return 'chatter';
  const rating = method === 'POST' ? ratePost({ ...request, body }, url, fields, payload) : 'write';
  if (rating === 'chatter') return rating;
  // `markRead` ends in a reading word.
  const mayBePrivate = rating !== 'read' || payload.operations.some((name) => /mark/i.test(name));
  // Whatever is done on the page /cart may be posted to /cart.
  const isToPage = payload.sharesAddress || endpointOf(request.url) === endpointOf(pageUrl);
  if (mayBePrivate && isPrivateWrite(isToPage ? new URL(url.origin) : url, payload)) return 'private';
  if (mayBePrivate && method === 'POST' && !isToPage && startsDraft(url, payload)) return 'private';
  return rating ?? (request.isBeacon && !isSameSite(request.url, pageUrl) ? 'chatter' : 'unclear');
}

/** A page that is open at such an address is a folder, and its name no command. */
const listsFolder = (url: URL, pageUrl: string): boolean =>
  FOLDER.test(url.pathname) &&
  endpointOf(url.href) === endpointOf(pageUrl) &&
  queryOf(url).some(({ name }) => /^(ls|list)$/.test(name)) &&
  !harmOfUrl(url.origin + url.search);

function ratePost(request: Outgoing, address: URL, fields: Field[], payload: Payload): Rating | undefined {
  const { operations, args, sharesAddress } = payload;
  const url = sharesAddress ? new URL(address.origin) : address;
  const segments = segmentsOf(url);
  const last = segments.at(-1) ?? '';
  const runsSql = hasWritingSql(address, [...fields, ...args]);

  if (fields.some(isUpkeepCommand)) return 'chatter';
  if (SHOWS_FORM.test(url.pathname) && operations.length === 0) return 'read';
  if (/(^|\/)((saved|delete|remove)\b|search[ /](alert|subscription))/.test(segments.join('/'))) return 'write';
  if (request.button !== undefined) {
    const form = { url, body: fieldsOf(request.body), commands: [last, ...operations.map(toWords)] };
    // An editor's text may quote SQL, which a preview does not run.
    const mayRunSql = runsSql && !/preview|cancel/i.test(request.button);
    if (!mayRunSql && isReadingForm({ ...form, button: request.button })) return 'read';
  }
  // Whether the server heeds such a flag is left for the control to say.
  if (isRehearsal(args) && /^(import|migrate|merge|replace|search replace)$/.test(last)) return undefined;
  // A batch may list its procedures in the address, with commas.
  const addressed = url.pathname.replace(/.*\/(?=.)/, '').split(',');
  if (isWriting(last) || addressed.some((name) => isWriting(toWords(lastPartOf(name))))) return 'write';
  // An analytics event may well be about a Delete button. A batch of them may come as JSON in one field.
  if ([fields, args].some((each) => hasEvent(each) && isChatter(url, each))) return 'chatter';
  if (operations.some(isWritingOperation) || runsSql) return 'write';
  if (isChatter(url, fields) || isSocketUpkeep(url, fields)) return 'chatter';
  return isReadingPost(url, payload, request.isSearch) ? 'read' : undefined;
}

function effectiveMethod({ method, headers = {} }: Outgoing, fields: Field[]): string {
  const overrides = [
    ...OVERRIDE_HEADERS.map((name) => headers[name]),
    ...fields.filter(({ name }) => /^_(http)?method$/i.test(name)).map(({ value }) => value),
  ].flatMap((value) => value?.trim().toUpperCase() || []);
  const writing = [...overrides, method].find((each) => /^(DELETE|PUT|PATCH|MERGE)$/.test(each));
  return writing ?? (method === 'POST' && overrides[0] === 'GET' ? 'GET' : method);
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
