// Between a control on today's page and its description in a routine.

import { fold } from '../lib/search';
import type { Target } from '../protocol/intent';
import type { Place } from '../protocol/routines';

/** How old a row is, such as "3 min ago", is another the next time. */
const AGE =
  /\b(?:\d+|an?|a few) ?\p{L}+\.? ago\b|\bjust now\b|\b(?:vor|il y a|hace|há) \d+ \p{L}+|\d+ \p{L}+ назад|\d+ ?[秒分钟鐘小时時間天日周週个個かヶ月年초분시간일주개월년]{1,3} ?[前전]/giu;

const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu;
/** A sum, a date or a time is one term: "Order 12" is not in "Order 13 €12.50". */
const TERM = new RegExp(String.raw`\d+-\d+-\d+|\d+(?:[.,:/]\d+)+|${WORD.source}`, 'gu');
const ADDRESS = /[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;

/** A row is required of a control that is one of a series; other surroundings only settle a tie. */
export function placeOf(target: Target): Place {
  const { role, name, inRow } = target;
  const words = contextOf(target);
  if (inRow) return { role, name, within: words };
  return words ? { role, name, near: words } : { role, name };
}

function contextOf({ surroundings, inRow, dialog, heading = '' }: Target): string {
  const around = inRow ? surroundings : (dialog ?? surroundings);
  return inRow || around.startsWith(heading) ? around : `${heading} ${around}`;
}

/** A cut text ends in the middle of a word. */
const lastingPartOf = (text: string): string => fold(text.replace(/\S*…$/, '').replace(AGE, ' '));

export const wordsOf = (text: string): string[] => lastingPartOf(text).match(WORD) ?? [];

/** Whatever its separator, and without the zeros that end "1,200.00" or "10:30:00". */
const termsOf = (text: string): string[] =>
  (lastingPartOf(text).match(TERM) ?? []).map((term) => term.replace(/[-,:/]/g, '.').replace(/(?<=\.\d+)\.00$/, ''));

/** How many words the target's surroundings have beyond these, or -1 if they lack one. Their order does not matter. */
function surplus(target: Target, wanted: string): number {
  const context = contextOf(target);
  // "mary.ann@a.test" has all the words of "ann@a.test".
  const addresses: string[] = lastingPartOf(context).match(ADDRESS) ?? [];
  if (
    lastingPartOf(wanted)
      .match(ADDRESS)
      ?.some((address) => !addresses.includes(address))
  )
    return -1;
  const words = termsOf(context);
  for (const word of termsOf(wanted)) {
    if (!words.includes(word)) return -1;
    words.splice(words.indexOf(word), 1);
  }
  return words.length;
}

export const isWithin = (target: Target, within: string | undefined): boolean => surplus(target, within ?? '') >= 0;

/** Of the controls with a place's role and name, those that it may mean. It is acted on only if that is exactly one. */
export function candidatesFor({ within, near }: Place, named: Target[]): Target[] {
  const inRow = named.filter((target) => isWithin(target, within));
  if (inRow.length <= 1) return inRow;
  const choices = (within && near ? [within, near] : [within ?? near ?? '']).flatMap((hint) => {
    const holding = inRow.filter((target) => isWithin(target, hint));
    return [holding.filter((target) => surplus(target, hint) === 0), holding];
  });
  return choices.find(({ length }) => length === 1) ?? inRow;
}

const segmentsOf = (path: string): string[] => path.split('/').filter(Boolean);

export function matchesPath(url: string, pattern: string): boolean {
  const [actual, wanted] = [segmentsOf(URL.parse(url)?.pathname ?? ''), segmentsOf(pattern)];
  return (
    actual.length === wanted.length && wanted.every((segment, index) => segment === '*' || segment === actual[index])
  );
}

/** A segment with a digit or a typed word in it names one record, and will be another next time. */
export function pathPatternOf(url: string, typed: string[]): string | undefined {
  if (!URL.canParse(url)) return undefined;
  const typedWords = new Set(typed.flatMap(wordsOf));
  const varies = (segment: string) => /[\d%]/.test(segment) || wordsOf(segment).some((word) => typedWords.has(word));
  const segments = segmentsOf(new URL(url).pathname);
  return `/${segments.map((segment) => (varies(segment) ? '*' : segment)).join('/')}`;
}
