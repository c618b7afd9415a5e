// Rates a request that a page is about to send. Runs in pages too, so it uses no library.
import { endpointOf } from '../../lib/addresses';
import type { Field } from '../../protocol/intent';
import { toWords } from '../vocabulary/words';
import { type Body, fieldsOf, queryOf } from './body';
import { isReadingForm } from './form';
import { hasMutation, isOnlyQueries } from './graphql';
import { isWritingSql } from './sql';
import { harmOfUrl } from './url';
import {
  ANALYTICS_HOST,
  CHATTER_COMMAND,
  CHATTER_FIELD,
  CHATTER_PATH,
  CHATTER_SECTION,
  COOKIE_CHOICE,
  DRUPAL_LISTING,
  MAYBE_CHATTER_PATH,
  NEUTRAL_FIELD,
  READING_COMMAND,
  READING_FIELD,
  READING_PATH,
  WRITES,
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

/** `chatter` is analytics and upkeep. `unclear` is a POST that cannot be shown to be a read; it is held like a write. */
export type Rating = 'read' | 'chatter' | 'unclear' | 'write';

const READING_METHODS = new Set(['GET', 'HEAD', 'OPTIONS', 'PROPFIND', 'REPORT', 'SEARCH', 'QUERY']);
const OVERRIDE_HEADERS = ['x-http-method-override', 'x-http-method', 'x-method-override'];
const COMMAND_HEADERS = ['x-amz-target', 'soapaction'];
/** Fields that name a procedure, also in a batch. */
const COMMAND_FIELD =
  /^(\d+\.)?(_?(action|act|do|op|operation|operationName|cmd|command|call|method|intent|func|fn)|params\.method)$/i;

export function rateRequest(request: Outgoing, pageUrl: string): Rating {
  const url = new URL(request.url);
  const body = fieldsOf(request.body);
  const fields = [...queryOf(url), ...body];
  const method = effectiveMethod(request, fields);

  if (method === 'DELETE' || hasMutation(fields)) return 'write';
  if (ANALYTICS_HOST.test(url.hostname) && !isSameSite(request.url, pageUrl)) return 'chatter';
  // The query of an analytics request reports what was pressed.
  const isReport = CHATTER_PATH.test(segmentsOf(url).at(-1) ?? '') && !queryOf(url).some(({ name }) => name === 'id');
  if (harmOfUrl(isReport ? url.origin + url.pathname : request.url)) return 'write';
  if (READING_METHODS.has(method)) return isChatter(url, []) ? 'chatter' : 'read';
  if (method !== 'POST') return CHATTER_PATH.test(segmentsOf(url).at(-1) ?? '') ? 'chatter' : 'write';
  if (isOnlyQueries(body)) return 'read';
  return (
    ratePost(request, url, fields) ?? (request.isBeacon && !isSameSite(request.url, pageUrl) ? 'chatter' : 'unclear')
  );
}

function ratePost(request: Outgoing, url: URL, fields: Field[]): Rating | undefined {
  const segments = segmentsOf(url);
  const last = segments.at(-1) ?? '';
  const commands = commandsOf(request, fields);
  const isEventReport = fields.some(({ name }) => CHATTER_FIELD.test(name));
  const hasWritingSql = fields.some(({ value }) => isWritingSql(value));

  if (fields.some(({ name, value }) => CHATTER_COMMAND.test(`${name.replace(/^_/, '')}=${value}`))) return 'chatter';
  if (/(^|\/)((saved|delete|remove)\b|search[ /](alert|subscription))/.test(segments.join('/'))) return 'write';
  if (request.button !== undefined) {
    const form = { url, body: fieldsOf(request.body), commands: [last, ...commands.map(toWords)] };
    // An editor's text may quote SQL, which a preview does not run.
    const mayRunSql = hasWritingSql && !/preview|cancel/i.test(request.button);
    if (!mayRunSql && isReadingForm({ ...form, button: request.button })) return 'read';
  }
  // In a procedure's name such as `list.archive`, the verb comes last.
  if (isWriting(last) || isWriting(toWords(lastPartOf(url.pathname)))) return 'write';
  // An analytics event may well be about a Delete button.
  if (isEventReport && isChatter(url, fields)) return 'chatter';
  if (commands.map(toWords).some(isWriting) || hasWritingSql) return 'write';
  if (isChatter(url, fields) || isSocketUpkeep(url, request.body)) return 'chatter';
  if (commands.length > 0)
    return commands.every((command) => READING_COMMAND.test(toWords(lastPartOf(command)))) ? 'read' : undefined;
  const isReadingPath = READING_PATH.test(last) || url.pathname.endsWith(DRUPAL_LISTING);
  return request.isSearch || isReadingPath || asksForResults(fields) ? 'read' : undefined;
}

/** `getSavedItems` reads, but `getOrCreate` and `findAndReplace` write. */
function isWriting(words: string): boolean {
  const leadsWithReading = /^(get|list|search|find|fetch|load|query) (?!.*\b(and|or)\b)/.test(words);
  return WRITES.test(words) && !(leadsWithReading && !/\b(delete|remove|clear|save|update|add|create)$/.test(words));
}

function effectiveMethod({ method, headers = {} }: Outgoing, fields: Field[]): string {
  const overrides = [
    ...OVERRIDE_HEADERS.map((name) => headers[name]),
    ...fields.filter(({ name }) => /^_(http)?method$/i.test(name)).map(({ value }) => value),
  ].flatMap((value) => value?.trim().toUpperCase() || []);
  const writing = [...overrides, method].find((each) => /^(DELETE|PUT|PATCH|MERGE)$/.test(each));
  return writing ?? (method === 'POST' && overrides[0] === 'GET' ? 'GET' : method);
}

function commandsOf({ headers = {} }: Outgoing, fields: Field[]): string[] {
  const inFields = fields.flatMap(({ name, value }) => {
    if (COMMAND_FIELD.test(name)) return /^post$/i.test(value) && name === '_method' ? [] : value;
    // A submit button's name, as in do[preview]; and XML-RPC.
    const inBody = name === 'body' ? /<methodName>([^<]*)/.exec(value)?.[1] : undefined;
    return /^(?:do|action)\[(\w+)\]$/.exec(name)?.[1] ?? inBody ?? [];
  });
  const inHeaders = COMMAND_HEADERS.flatMap((name) => headers[name] ?? []).map(lastPartOf);
  // Odoo's every request is a `call`, with the procedure among its parameters.
  const isWrapped = fields.some(({ name }) => name === 'params.method');
  return [...inFields, ...inHeaders].filter((command) => command && !(isWrapped && command === 'call'));
}

const lastPartOf = (command: string): string => command.replace(/.*[./#]/s, '');

function isChatter(url: URL, fields: Field[]): boolean {
  const segments = segmentsOf(url);
  const last = segments.at(-1) ?? '';
  if (CHATTER_PATH.test(last) || url.pathname.startsWith('/cdn-cgi/')) return true;
  if (/^(token|session|auth) refresh$/.test(segments.slice(-2).join(' '))) return true;
  if (/^(consent|cookies)$/.test(last)) return fields.some(({ name }) => COOKIE_CHOICE.test(toWords(name)));
  if (!MAYBE_CHATTER_PATH.test(last)) return false;
  const isTopLevel = segments.filter((segment) => !/^(api|v\d+)$/.test(segment)).length === 1;
  if (isTopLevel && /^(collect|track|log)$/.test(last)) return true;
  return (
    segments.slice(0, -1).some((segment) => CHATTER_SECTION.test(segment)) ||
    fields.some(({ name }) => CHATTER_FIELD.test(name))
  );
}

/** Socket.IO's handshake and its answer to a ping. Its other packets are the application's. */
function isSocketUpkeep(url: URL, body: Body): boolean {
  return url.searchParams.has('EIO') && typeof body === 'string' && /^(\d+:)?([1-3]$|4[01])/.test(body);
}

function asksForResults(fields: Field[]): boolean {
  const names = fields.map(({ name }) => toWords(name.replace(/[.[].*/s, '')));
  const isReading = (name: string) => READING_FIELD.test(name);
  return names.some(isReading) && names.every((name) => isReading(name) || NEUTRAL_FIELD.test(name));
}

function segmentsOf({ pathname }: URL): string[] {
  const segments = pathname.replace(/\.(php|aspx?|ashx|jsp|cgi|do|json|gif)$/i, '').split('/');
  return segments.map(toWords).filter(Boolean);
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
