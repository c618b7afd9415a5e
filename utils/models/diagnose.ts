import { ContextOverflow } from '../agent/model';
import { msg, sentences, UserFailure } from '../i18n/messages';
import type { Failure } from '../lib/failure';
import type { Profile } from '../protocol/profiles';
import { type ServerError, Transient } from './errors';

const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i');

const SPENT = anyOf(
  'insufficient[_ ](quota|balance|credits|funds)',
  'credit.balance',
  '(spend|usage)_limit_exceeded',
  'exceeded_current_quota',
  'billing_(error|hard_limit)',
  'arrearage',
);
const BAD_KEY = anyOf(
  '(invalid|incorrect)[_ ](x-)?api[_ -]?key',
  'api.key.(not valid|invalid)',
  'valid api key',
  'authentication_error',
);
const OVERFLOW = anyOf(
  'context[_ ](length|window|size|limit)',
  '(prompt|input) (is )?too long',
  'maximum (prompt|model) length',
  'exceeds the (maximum number of tokens|limit of \\d)',
  'exceeded model token limit',
  'reduce the length of the messages',
  'range of input length',
  'too many tokens',
  'token limit exceeded',
  'request_too_large',
);
/** One request is larger than a whole minute's allowance, so waiting cannot help. */
const OVER_ALLOWANCE = /request too large.{0,200}tokens per min/i;
const BROWSERS_FORBIDDEN = /CORS requests are not allowed/i;
const STATED_WAIT =
  /(?:try again|retry) (?:in|after) ((?:[\d.]+ ?(?:ms|milliseconds?|h|m|minutes?|s|seconds?)(?![a-z]) ?)+)/i;
const UNIT_MS: Record<string, number> = { ms: 1, mil: 1, s: 1000, sec: 1000, m: 60_000, min: 60_000, h: 3_600_000 };
const STATED_WINDOW = [
  /Limit:? (\d+), Requested/,
  /"n_ctx":\s*(\d+)/,
  /> (\d+) maximum/,
  /(?:maximum (?:context|prompt|model) length (?:is|of)|context (?:length|window|size) of(?: only)?|tokens allowed \() ?(\d+)/i,
];

/** The window that an overflow error names, where it does. */
export function statedWindow({ report }: ServerError): number | undefined {
  const stated = STATED_WINDOW.map((pattern) => pattern.exec(report)?.[1]).find(Boolean);
  return stated ? Number(stated) : undefined;
}

/** An error inside a stream has no headers, and names its wait in words, such as "try again in 1m6.5s". */
function statedWaitMs(report: string): number | undefined {
  const parts = [...(STATED_WAIT.exec(report)?.[1] ?? '').toLowerCase().matchAll(/([\d.]+) ?([a-z]{1,3})/g)];
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0) || undefined;
}

function requestedWaitMs({ headers, report }: ServerError): number | undefined {
  const milliseconds = Number.parseFloat(headers?.get('retry-after-ms') ?? '');
  if (milliseconds >= 0) return milliseconds;
  const after = headers?.get('retry-after') ?? /"retryDelay":\s*"([\d.]+)s"/.exec(report)?.[1];
  if (!after) return statedWaitMs(report);
  const wait = Number.isNaN(Number(after)) ? Date.parse(after) - Date.now() : Number(after) * 1000;
  return wait >= 0 ? wait : undefined;
}

/** The server's own words, short, and without the key, which some servers echo. */
function quote({ message, status }: ServerError, key: string | undefined): string {
  const safe = key ? message.replaceAll(key, '…') : message;
  const words = /^\s*</.test(safe) ? '' : safe.replace(/\s+/g, ' ').trim().slice(0, 300);
  return [status, words].filter(Boolean).join(': ') || 'no reason given';
}

/** Names the cause of a server's error and its cure. A `Transient` is worth another try. */
export function diagnose(error: ServerError, profile: Profile, key: string | undefined): Failure {
  const { status, report } = error;
  const said = quote(error, key);

  if (status === 402 || SPENT.test(report)) {
    return new UserFailure(msg('creditSpent', said));
  }
  if (BROWSERS_FORBIDDEN.test(report)) {
    return new UserFailure(msg('browsersForbidden', said));
  }
  if (status === 401 || BAD_KEY.test(report)) {
    const cause = key ? msg('keyRefused', said) : msg('keyNeeded', said);
    return new UserFailure(sentences(cause, msg('enterKey')));
  }
  const isTooLarge = status === 413 || OVER_ALLOWANCE.test(report);
  if (!isTooLarge && (status === 429 || /rate_limit|slow_down/.test(report))) {
    return new Transient(msg('rateLimit', said), requestedWaitMs(error));
  }
  if (isTooLarge || OVERFLOW.test(report)) {
    return new ContextOverflow(msg('contextOverflow', said));
  }
  if (status === 403 && profile.provider === 'ollama') {
    return new UserFailure(msg('ollamaRefused', said, globalThis.origin));
  }
  if (status === 403) {
    return new UserFailure(msg('accessDenied', said, profile.model));
  }
  if (status === 404 && /model|deployment/i.test(report)) {
    return new UserFailure(msg('noSuchModel', profile.model, said));
  }
  if (status === 404 || status === 405) {
    return new UserFailure(msg('noServer', withoutQuery(profile.baseUrl), said));
  }
  // A browser gives a redirect that it did not follow the status 0.
  if (status !== undefined && status < 400) {
    return new UserFailure(msg('addressRedirects', withoutQuery(profile.baseUrl)));
  }
  const isPassing = status ? status >= 500 || status === 408 || status === 409 : !/invalid_/.test(report);
  if (isPassing) return new Transient(msg('serverFailed', said), requestedWaitMs(error));
  return new UserFailure(msg('requestRejected', said));
}

/** It may hold a key. */
const withoutQuery = (address: string): string => address.replace(/\?.*/s, '');
