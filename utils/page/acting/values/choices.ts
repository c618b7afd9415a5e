// Matches what a person wrote against what a page offers.

import { Failure } from '../../../lib/failure';
import { fold } from '../../../lib/search';

export interface Choice<Item> {
  item: Item;
  label: string;
  /** What the page sends for it, which a model may have seen too. */
  value?: string;
}

const LISTED_CHOICES = 20;
/** Of each kind, a label may have none, but not another than the one that is asked for. */
const SIGNS = [/(?<!\d)[-+](?=\d)/g, /[<>≤≥]/g, /\p{Sc}/gu];
const NEGATION = /(?<!\p{L})(not|non|no|without|nicht|keine?|ohne|sans|pas|sin|sem|nao|не|без)[ -]$/u;
/** After any other word, as in "Pickup free", that is a price. */
const AVOIDED = /\b(tax|vat|duty|toll|interest|sugar|gluten|dairy|lactose|nut|fat|alcohol|caffeine|smoke)$/;
/** With what spreadsheets write in other languages. */
const YES =
  /^(true|yes|y|on|1|x|[✓✔☑]|check(ed)?|tick(ed)?|select(ed)?|enabled?|ja|wahr|oui|vrai|si|sim|verdade(i?ro)|vero|да|истина|是)$/;
const NO =
  /^(false|no|n|off|0|uncheck(ed)?|untick(ed)?|unselect(ed)?|disabled?|nein|falsch|non|faux|nao|falso|нет|ложь|否|)$/;

/** Only letters and digits, for comparing across masks and punctuation. */
export function bare(text: string): string {
  return fold(text).replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}

export function parseBoolean(text: string): boolean | undefined {
  if (YES.test(fold(text))) return true;
  return NO.test(fold(text)) ? false : undefined;
}

/** The choice that `wanted` spells out in full, forgiving case, accents and spacing. */
export function exactChoice<Item>(choices: Choice<Item>[], wanted: string): Choice<Item> | undefined {
  const folded = fold(wanted);
  return (
    choices.find(({ label }) => label === wanted) ??
    choices.find(({ label }) => fold(label) === folded) ??
    choices.find(({ value }) => value !== undefined && fold(value) === folded)
  );
}

/** The one choice that `wanted` names in full or in part. Throws if it could mean several. */
export function bestChoice<Item>(choices: Choice<Item>[], wanted: string): Choice<Item> | undefined {
  const exact = exactChoice(choices, wanted);
  const sought = wordsOf(wanted);
  // The value 8 may be that of "Size 7".
  const isHiddenNumber =
    exact && /\d/.test(exact.label) && /^ \d+ $/.test(sought) && !wordsOf(exact.label).includes(sought);
  const isShown = isHiddenNumber && choices.some(({ label }) => wordsOf(label).includes(sought));
  if ((exact && !isShown) || !sought.trim()) return exact;
  // "4" is not the start of "40", nor "UK" of "Ukraine".
  const mayBeStart = !/(\d|^ [a-z]{1,2}) $/.test(sought);
  const tests = [
    (label: string) => bare(wordsOf(label)) === bare(sought),
    (label: string) => wordsOf(label).includes(sought),
    (label: string) => mayBeStart && wordsOf(label).includes(sought.trimEnd()),
    (label: string) => withOneMark(label) === withOneMark(wanted),
  ];
  const candidates = choices.filter(({ label }) => !contradicts(label, wanted));
  for (const test of tests) {
    const matches = candidates.filter(({ label }) => test(label));
    if (matches.length > 1) throw new Failure(`"${wanted}" could mean ${listChoices(matches)}.`, 'Give one in full.');
    if (matches[0]) return matches[0];
  }
  return undefined;
}

export function requireChoice<Item>(choices: Choice<Item>[], wanted: string): Item {
  const choice = bestChoice(choices, wanted);
  if (!choice) throw noSuchChoice(choices, wanted);
  return choice.item;
}

export function noSuchChoice<Item>(choices: Choice<Item>[], wanted: string): Failure {
  const offer = choices.length > 0 ? ` The options are ${listChoices(choices)}.` : '';
  return new Failure(`There is no option "${wanted}".${offer}`);
}

/** The items of a list such as "red, green", unless the whole of it names one choice. */
export function splitWanted<Item>(choices: Choice<Item>[], wanted: string): string[] {
  if (exactChoice(choices, wanted)) return [wanted];
  return wanted.split(/[;\n]/.test(wanted) ? /\s*[;\n]\s*/ : /\s*,\s*/).filter(Boolean);
}

export function listChoices<Item>(choices: Choice<Item>[]): string {
  const shown = choices.slice(0, LISTED_CHOICES).map(({ label }) => JSON.stringify(label.slice(0, 60)));
  const more = choices.length - shown.length;
  return shown.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** A date, a time or a telephone number is the same with another separator. */
const withOneMark = (text: string): string => fold(text).replace(/(?<=\d)[-.:/](?=\d)/g, '.');

/** Each number stays whole, whatever its marks: "1,000.50" is one word, and so are "A+" and "C#". */
function wordsOf(text: string): string {
  const plain = fold(text)
    .replace(/(?<=[1-9]\d{0,2})[.,](?=\d{3}(?!\d))|(?<=\d)[.,]0+(?![\d.,])/g, '')
    .replace(/(?<=\d)[.,](?=\d)/g, 'point')
    .replace(/\b0(?=\d\b)/g, '')
    .replace(/(?:(?<=\p{L})\++|(?<=(?<!\p{L})\p{L}{1,2})[-#])(?![\p{L}\d])/gu, (signs) =>
      [...signs].map((sign) => sign.charCodeAt(0)).join(''),
    );
  return ` ${plain.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ').trim()} `;
}

/** They have the same words, but another sign or currency, or only the label says "not". */
function contradicts(label: string, wanted: string): boolean {
  const [offered = '', asked = ''] = [label, wanted].map((text) => fold(text).replaceAll('−', '-'));
  const differs = (signs: RegExp) => asked.match(signs)?.some((sign) => offered.match(signs)?.includes(sign) === false);
  if (SIGNS.some(differs) || (/^\P{L}?-\d/u.test(offered) && /^\d/.test(asked))) return true;
  const [before = '', after] = offered.split(asked);
  const without = AVOIDED.test(asked) ? /^[ -]?(free|frei|less)\b/ : /^-?(free|frei|less)\b/;
  return after !== undefined && (NEGATION.test(before) || without.test(after));
}
