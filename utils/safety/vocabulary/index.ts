import { lazyPattern } from '../../lib/lazy-pattern';
import { chinese } from './chinese';
import { english } from './english';
import { french } from './french';
import { german } from './german';
import { japanese } from './japanese';
import { korean } from './korean';
import { others } from './others';
import { portuguese } from './portuguese';
import { russian } from './russian';
import { spanish } from './spanish';
import type { Vocabulary } from './vocabulary';
import { phraseSource } from './words';

// Pages mix languages and mislabel them, so every language is tried on every control.
const LANGUAGES = [chinese, english, french, german, japanese, korean, portuguese, russian, spanish, others];

type Meaning = keyof Vocabulary;

interface Matcher {
  /** The words hold one of the phrases. */
  within(words: string): boolean;
  /** The words begin with one of the phrases. */
  leads(words: string): boolean;
  /** The words end with one of the phrases. */
  ends(words: string): boolean;
  /** The words are one of the phrases and nothing else. */
  equals(words: string): boolean;
  /** What is left of the words without the phrases. */
  strippedFrom(words: string): string;
}

function matcher(meaning: Meaning): Matcher {
  const phrases = lazyPattern(() => phraseSource(LANGUAGES.flatMap((language) => language[meaning] ?? []).join(',')));
  let everywhere: RegExp | undefined;
  return {
    within: phrases.test,
    leads: lazyPattern(() => `^${phrases.source}`).test,
    ends: lazyPattern(() => `${phrases.source}$`).test,
    equals: lazyPattern(() => `^${phrases.source}$`).test,
    strippedFrom(words) {
      everywhere ??= new RegExp(`${phrases.source} ?`, 'g');
      return words.replace(everywhere, '').trim();
    },
  };
}

const meanings = new Set(LANGUAGES.flatMap(Object.keys) as Meaning[]);
const matchers = [...meanings].map((meaning) => [meaning, matcher(meaning)]);

export const says = Object.fromEntries(matchers) as Record<Meaning, Matcher>;
