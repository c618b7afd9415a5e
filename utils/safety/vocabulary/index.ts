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

export interface Matcher {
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

function matcher(meaning: keyof Vocabulary): Matcher {
  const source = phraseSource(LANGUAGES.flatMap((language) => language[meaning] ?? []).join(','));
  const test = (pattern: RegExp) => (words: string) => pattern.test(words);
  const everywhere = new RegExp(`${source} ?`, 'g');
  return {
    strippedFrom: (words) => words.replace(everywhere, '').trim(),
    within: test(new RegExp(source)),
    leads: test(new RegExp(`^${source}`)),
    ends: test(new RegExp(`${source}$`)),
    equals: test(new RegExp(`^${source}$`)),
  };
}

export const says: Record<keyof Vocabulary, Matcher> = {
  delete: matcher('delete'),
  pay: matcher('pay'),
  send: matcher('send'),
  publish: matcher('publish'),
  account: matcher('account'),
  submit: matcher('submit'),
  firm: matcher('firm'),
  stored: matcher('stored'),
  mild: matcher('mild'),
  heading: matcher('heading'),
  filler: matcher('filler'),
  bin: matcher('bin'),
  consent: matcher('consent'),
  affirm: matcher('affirm'),
  finish: matcher('finish'),
  mark: matcher('mark'),
  dismiss: matcher('dismiss'),
  defuse: matcher('defuse'),
  browse: matcher('browse'),
  look: matcher('look'),
  advance: matcher('advance'),
  weak: matcher('weak'),
  personal: matcher('personal'),
  show: matcher('show'),
  reveal: matcher('reveal'),
  calculate: matcher('calculate'),
  tool: matcher('tool'),
  shape: matcher('shape'),
  edit: matcher('edit'),
  draft: matcher('draft'),
  keep: matcher('keep'),
  appearance: matcher('appearance'),
  acknowledge: matcher('acknowledge'),
  warning: matcher('warning'),
  sensitive: matcher('sensitive'),
};
