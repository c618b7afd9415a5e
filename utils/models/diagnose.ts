import { ContextOverflow } from '../agent/model';
import { Failure } from '../lib/failure';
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
const STATED_WINDOW = [
  /"n_ctx":\s*(\d+)/,
  /> (\d+) maximum/,
  /(?:maximum (?:context|prompt|model) length (?:is|of)|context (?:length|window|size) of(?: only)?|tokens allowed \() ?(\d+)/i,
];

/** The window that an overflow error names, where it does. */
export function statedWindow({ report }: ServerError): number | undefined {
  const stated = STATED_WINDOW.map((pattern) => pattern.exec(report)?.[1]).find(Boolean);
  return stated ? Number(stated) : undefined;
}

function requestedWaitMs({ headers, report }: ServerError): number | undefined {
  const milliseconds = Number.parseFloat(headers?.get('retry-after-ms') ?? '');
  if (milliseconds >= 0) return milliseconds;
  const after = headers?.get('retry-after') ?? /"retryDelay":\s*"([\d.]+)s"/.exec(report)?.[1];
  if (!after) return undefined;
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
    return new Failure(`The account's credit or quota is used up (${said}). Top it up, or switch to another model.`);
  }
  if (status === 401 || BAD_KEY.test(report)) {
    const cause = key
      ? `The model server refused the API key (${said}).`
      : `The model server needs an API key (${said}).`;
    return new Failure(`${cause} Enter a valid key in Errand's settings.`);
  }
  // Groq also calls it a rate limit, with 413, when one request is larger than a whole minute's allowance.
  if (status === 429 || (status !== 413 && /rate_limit|slow_down/.test(report))) {
    return new Transient(`The provider's rate limit was reached (${said}).`, requestedWaitMs(error));
  }
  if (status === 413 || OVERFLOW.test(report)) {
    return new ContextOverflow(`The conversation does not fit the model's context window (${said}).`);
  }
  if (status === 403 && profile.provider === 'ollama') {
    return new Failure(`Ollama refused Errand (${said}). Start it with OLLAMA_ORIGINS=${globalThis.origin}.`);
  }
  if (status === 403) {
    return new Failure(`The model server denied access (${said}). Check that the key may use ${profile.model}.`);
  }
  if (status === 404 && /model|deployment/i.test(report)) {
    return new Failure(
      `The server has no model "${profile.model}" (${said}). Choose one from its list in Errand's settings.`,
    );
  }
  if (status === 404 || status === 405) {
    return new Failure(
      `No model server answers at ${profile.baseUrl} (${said}). Check the address in Errand's settings.`,
    );
  }
  // A browser gives a redirect that it did not follow the status 0.
  if (status !== undefined && status < 400) {
    return new Failure(
      `The address ${profile.baseUrl} redirects, and the key goes nowhere else. Enter the new address in Errand's settings.`,
    );
  }
  const isPassing = status ? status >= 500 || status === 408 || status === 409 : !/invalid_/.test(report);
  if (isPassing) return new Transient(`The model server failed (${said}).`, requestedWaitMs(error));
  return new Failure(
    `The model server rejected the request (${said}). Check the model in Errand's settings, or try another.`,
  );
}
