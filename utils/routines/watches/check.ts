// What one check makes of a watch, and whether the user is to be told.
import { msg } from '../../i18n/messages';
import { quoted } from '../../i18n/quote';
import type { DetailOf } from '../../protocol/details';
import type { Routine } from '../../protocol/routines';
import type { UserText } from '../../protocol/user-text';
import { MAX_SAMPLES, type Sample, type Watch, type WatchRule } from '../../protocol/watches';
import { everyStep } from '../steps';
import { numberIn } from './numbers';

export interface Check {
  watch: Watch;
  news?: UserText;
}

/** The names of the values that a routine reads. */
export function watchableIn({ steps }: Routine): string[] {
  return [...new Set([...everyStep(steps)].flatMap(([, step]) => (step.type === 'read' ? step.saveAs : [])))];
}

/** A watch says once that it is broken, and again only after it has worked in between. */
export function afterFailure(watch: Watch, cause: UserText, at: number): Check {
  const broken = { at: watch.broken?.at ?? at, cause };
  return { watch: { ...watch, broken }, news: watch.broken ? undefined : msg('watchBroke', cause) };
}

export function afterReading(
  watch: Watch,
  { text, language }: Pick<DetailOf<'reading'>, 'text' | 'language'>,
  at: number,
): Check {
  const { rule, samples } = watch;
  const sample = { at, until: at, text, number: numberIn(text, language) };
  if (!text) return afterFailure(watch, msg('watchEmpty'), at);
  if (rule.kind !== 'change' && sample.number === undefined)
    return afterFailure(watch, msg('watchNoNumber', quoted(text)), at);
  const last = samples.at(-1);
  const kept =
    last?.text === text ? samples.with(-1, { ...last, until: at }) : [...samples, sample].slice(-MAX_SAMPLES);
  // Nobody has been told that an earlier value was past a new threshold.
  const news = newsOf(rule, watch.isRuleNew && rule.kind !== 'change' ? undefined : last, sample);
  return { watch: { ...watch, samples: kept, broken: undefined, isRuleNew: undefined }, news };
}

/** A threshold is news as it is passed, and not for as long as it stays passed. */
function newsOf(rule: WatchRule, last: Sample | undefined, now: Sample): UserText | undefined {
  if (rule.kind === 'change') {
    return last && last.text !== now.text ? msg('watchChanged', quoted(last.text), quoted(now.text)) : undefined;
  }
  const isPast = (number = Number.NaN) => (rule.kind === 'above' ? number > rule.threshold : number < rule.threshold);
  return isPast(now.number) && !isPast(last?.number)
    ? msg(`watchWent_${rule.kind}`, rule.threshold, quoted(now.text))
    : undefined;
}
