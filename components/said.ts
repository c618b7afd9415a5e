// The background speaks English: its words go into the journal, and it also runs where there is no browser.
// The catalogue holds each sentence that it says to the user as `said_…`, and the words that fill some as `term_…`.
import browser from 'webextension-polyfill';
import { z } from '../utils/lib/zod';
import { type MessageKey, t } from './i18n';
import { type Match, matchStart, partsOf } from './templates';

/** More than any message has. It bounds the work on a hostile text. */
const MOST_SENTENCES = 12;

/** The placeholder that Errand fills with terms. All others hold someone else's words, which stay as they are. */
const HOLDS_TERMS: Partial<Record<MessageKey, number>> = {
  said_badReply: 1,
  said_blockedWord: 1,
  said_invalidFile: 1,
  said_tooDeep: 1,
  said_noControl: 1,
  said_manyControls: 1,
  said_stepFailed: 2,
  said_stepStrayed: 2,
  said_stepNoText: 2,
  said_batchResult: 2,
};

const catalogueSchema = z.record(z.string(), z.object({ message: z.string() }));

let sentences: { key: MessageKey; parts: string[] }[] = [];
/** By their English. */
let terms = new Map<string, MessageKey>();

/** Until this is done, and if it fails, every text stays English. `i18n` itself gives only the user's language. */
export async function loadEnglish(): Promise<void> {
  const catalogue = await fetch(browser.runtime.getURL('/_locales/en/messages.json'))
    .then(async (response) => catalogueSchema.parse(await response.json()))
    .catch(() => ({}));
  const named = (prefix: string) =>
    Object.entries(catalogue).flatMap(([key, { message }]) =>
      key.startsWith(prefix) ? { key: key as MessageKey, message } : [],
    );
  sentences = named('said_').map(({ key, message }) => ({ key, parts: partsOf(message) }));
  terms = new Map(named('term_').map(({ key, message }) => [message, key]));
}

/**
 * Translates the sentences that a text from the background starts with, or `only` those named. From the first that is
 * not Errand's own, the rest is left alone.
 */
export function inUsersLanguage(text: string, only?: MessageKey[]): string {
  let [done, rest] = ['', text];
  for (let count = 0; count < MOST_SENTENCES; count++) {
    const unspaced = rest.trimStart();
    const sentence = firstSentence(unspaced, only);
    if (!sentence) break;
    const { key, values, end } = sentence;
    const filled = values.map((value, index) => (HOLDS_TERMS[key] === index + 1 ? withTerms(value) : value));
    const gap = rest.slice(0, rest.length - unspaced.length);
    // A full-width stop brings its own space.
    done += (gap === ' ' && done.endsWith('。') ? '' : gap) + t(key, ...filled);
    rest = unspaced.slice(end);
  }
  return done + rest;
}

/** Of templates that open alike, the right one is the first to go on with words of its own. */
function firstSentence(text: string, only?: MessageKey[]): (Match & { key: MessageKey }) | undefined {
  const matches = sentences.flatMap(({ key, parts }) => {
    const match = (!only || only.includes(key)) && matchStart(text, parts);
    return match ? { key, ...match } : [];
  });
  const vagueness = ({ values }: Match) => values[0]?.length ?? 0;
  return matches.sort((one, other) => vagueness(one) - vagueness(other))[0];
}

/** Quoted names and values are the page's and the user's. */
function withTerms(phrase: string): string {
  const longestFirst = [...terms.keys()].sort((one, other) => other.length - one.length);
  const pattern = new RegExp(`"(?:[^"\\\\]|\\\\.)*"?|(?<!\\S)(?:${longestFirst.join('|')})(?![^\\s,])`, 'g');
  return phrase.replace(pattern, (found) => {
    const key = terms.get(found);
    return key ? t(key) : found;
  });
}
