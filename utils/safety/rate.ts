import { endpointOf } from '../lib/addresses';
import type { Harm } from '../protocol/cards';
import type { Intent, Move, PageRequest, Risk } from '../protocol/intent';
import { onlyWorksWidget } from './controls/bare-events';
import { asksToSee } from './controls/looking';
import { keepsToUser } from './controls/personal';
import { harmOfControl, harmOfQuestion } from './controls/rate-control';
import { type MoveRating, rateMove } from './controls/rate-move';
import {
  checksEntry,
  leadsToReview,
  onlyPages,
  opensDialog,
  opensEditor,
  opensPage,
  opensPicker,
  previewsForm,
  runsSelect,
  translatesText,
} from './controls/showing';
import { hasMutation } from './requests/graphql';
import { proceduresOf } from './requests/procedures';
import { rateRequest } from './requests/rate-request';
import { harmOfUrl } from './requests/url';
import { says } from './vocabulary';
import { toWords } from './vocabulary/words';

const LONGEST_CALLS = 100;

interface IntentRating {
  risk: Risk;
  harms: Harm[];
}

/** `cause` is what was done to the page before it sent a request. */
export function rate(intent: Intent, readingEndpoints: string[], cause: Move[] = []): IntentRating {
  const effects = effectsOf(intent, readingEndpoints, cause);
  const harms = [...new Set(effects.filter((effect) => effect !== 'read' && effect !== 'act'))];
  if (harms.length > 0) return { risk: 'destructive', harms };
  return { risk: effects.includes('act') ? 'act' : 'read', harms };
}

function effectsOf(intent: Intent, readingEndpoints: string[], cause: Move[]): MoveRating[] {
  switch (intent.kind) {
    case 'read':
    case 'memory':
      return ['read'];
    case 'navigate':
      return [effectOfOpening(intent)];
    case 'act':
      return intent.moves.map(rateMove);
    case 'dialog':
      return [intent.dialog === 'beforeunload' ? 'unsaved' : (harmOfQuestion(intent.text) ?? 'confirm')];
    case 'request':
      return [effectOfRequest(intent.request, intent.url, readingEndpoints, cause)];
  }
}

function effectOfOpening({ url, link, wasDenied }: Extract<Intent, { kind: 'navigate' }>): MoveRating {
  const effect = harmOfUrl(url) ?? (link ? rateMove(link) : 'read');
  if (effect !== 'read' || !URL.canParse(url)) return effect;
  const stores = wasDenied || rateRequest({ method: 'GET', url, body: '', isNavigation: true }, url) === 'write';
  return stores ? 'submit' : 'read';
}

function effectOfRequest(request: PageRequest, page: string, readingEndpoints: string[], cause: Move[]): MoveRating {
  const { method, url, fields } = request;
  if (readingEndpoints.includes(procedureOf(request)) && couldBeRead(request)) return 'read';
  const addressed = method === 'DELETE' ? 'delete' : harmOfUrl(url);
  if (addressed) return addressed;
  // A long request is cut short for its card, and what is missing could be anything.
  const isWhole = fields.at(-1)?.name !== '…';
  const isHttp = ['POST', 'PUT', 'PATCH'].includes(method);
  const rating = request.rating ?? (isHttp ? rateRequest({ method, url, body: fields }, page) : 'write');
  if (isWhole && cause.some((move) => leadsToReview(move) && move.form?.action === url)) return 'act';
  if (isWhole && isHttp && (rating === 'private' || keepsToUser(cause, url, fields))) return 'act';
  if (isWhole && rating !== 'write' && asksToSee(cause, url, fields, page)) return 'read';
  if (
    isWhole &&
    rating === 'unclear' &&
    [translatesText, opensPage, opensPicker, checksEntry, runsSelect].some((test) => test(cause, url, fields))
  )
    return 'read';
  if (isWhole && method === 'POST' && !hasMutation(fields) && onlyPages(cause, url, fields)) return 'read';
  if (isWhole && method === 'POST' && previewsForm(cause, fields)) return 'read';
  if (['POST', 'WEBSOCKET'].includes(method) && [opensEditor, opensDialog].some((test) => test(cause, url, fields)))
    return 'read';
  if (isWhole && method === 'WEBSOCKET' && rating === 'unclear' && onlyWorksWidget(cause, fields)) return 'act';
  // A weak word was no reason to ask, but it says what kind of write this is.
  const pressed = cause.findLast(({ gesture, before }) => gesture === 'activate' && before === undefined);
  const named = pressed && harmOfControl(pressed);
  return named && named !== 'submit' ? named : 'write';
}

/** The endpoint, and what is asked of it where one address serves every call. */
export function procedureOf({ url, fields }: PageRequest): string {
  const calls = proceduresOf(url, fields).join();
  return calls ? `${endpointOf(url)}#${calls.slice(0, LONGEST_CALLS)}` : endpointOf(url);
}

/** Whether the user may vouch that this request only reads. One endpoint can serve queries and mutations alike. */
export function couldBeRead({ method, url, fields, rating }: PageRequest): boolean {
  const query = new URLSearchParams(fields.map(({ name, value }) => [name, value]));
  const writes = rating === 'write' || hasMutation(fields);
  return method === 'POST' && !writes && !harmOfUrl(url) && !harmOfUrl(`${endpointOf(url)}?${query}`);
}

/** Money or an account may be at stake. */
export function isSensitive(intent: Intent, harms: Harm[]): boolean {
  if (harms.includes('pay') || harms.includes('account')) return true;
  if (intent.kind === 'act') return intent.moves.some((move) => isSensitiveMove(move, harms));
  if (intent.kind === 'dialog') return mentionsStakes(intent.text);
  if (intent.kind === 'navigate') return mentionsStakes(pathOf(intent.url));
  if (intent.kind !== 'request') return false;
  const { url, fields } = intent.request;
  return mentionsStakes(pathOf(url)) || fields.some(({ name }) => /amount|price|passw|card|iban|role/i.test(name));
}

function isSensitiveMove({ target, form, prices }: Move, harms: Harm[]): boolean {
  if (prices.length > 0 && !harms.includes('delete')) return true;
  const formWords = form ? [pathOf(form.action), ...form.fields.map(({ name }) => name), ...form.secrets] : [];
  return mentionsStakes([target.name, target.dialog, ...formWords].join(' '));
}

const mentionsStakes = (text: string): boolean => says.sensitive.within(toWords(text));
const pathOf = (url: string): string => url.replace(/^\w+:\/\/[^/]*/, '');
