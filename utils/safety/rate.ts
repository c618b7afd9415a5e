import { endpointOf } from '../lib/addresses';
import type { Harm } from '../protocol/cards';
import type { Intent, Move, PageRequest, Risk } from '../protocol/intent';
import { harmOfQuestion } from './controls/rate-control';
import { type MoveRating, rateMove } from './controls/rate-move';
import { harmOfUrl } from './requests/url';
import { says } from './vocabulary';
import { toWords } from './vocabulary/words';

export interface IntentRating {
  risk: Risk;
  harms: Harm[];
}

export function rate(intent: Intent, readingEndpoints: string[]): IntentRating {
  const effects = effectsOf(intent, readingEndpoints);
  const harms = [...new Set(effects.filter((effect) => effect !== 'read' && effect !== 'act'))];
  if (harms.length > 0) return { risk: 'destructive', harms };
  return { risk: effects.includes('act') ? 'act' : 'read', harms };
}

function effectsOf(intent: Intent, readingEndpoints: string[]): MoveRating[] {
  switch (intent.kind) {
    case 'read':
    case 'memory':
      return ['read'];
    case 'navigate':
      return [harmOfUrl(intent.url) ?? 'read'];
    case 'act':
      return intent.moves.map(rateMove);
    case 'dialog':
      return [intent.dialog === 'beforeunload' ? 'unsaved' : (harmOfQuestion(intent.text) ?? 'confirm')];
    case 'request': {
      const { request } = intent;
      if (couldBeRead(request) && readingEndpoints.includes(endpointOf(request.url))) return ['read'];
      return [request.method === 'DELETE' ? 'delete' : (harmOfUrl(request.url) ?? 'write')];
    }
  }
}

/** Whether the user may vouch that this request only reads. One endpoint can serve queries and mutations alike. */
export function couldBeRead({ method, url, fields }: PageRequest): boolean {
  const query = new URLSearchParams(fields.map(({ name, value }) => [name, value]));
  const mutates = fields.some(({ name, value }) => /query$/.test(name) && /\bmutation\b/.test(value));
  return method === 'POST' && !mutates && !harmOfUrl(url) && !harmOfUrl(`${endpointOf(url)}?${query}`);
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
