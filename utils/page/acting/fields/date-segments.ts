// A date field made of a spin button each for the day, the month and the year.

import type { ActionResult } from '../../../protocol/page-acting';
import { matches } from '../../dom/members';
import { closest } from '../../dom/tree';
import { type ActionContext, done, failed } from '../action-context';
import { partsOf } from '../facts/controls';
import { type Day, isoDay, twoDigits } from '../values/dates';
import { pageDates } from './native-picker';
import { enter, typeOver } from './typing';

const UNITS = ['year', 'month', 'day'] as const;
type Segments = Record<(typeof UNITS)[number], Element>;

/** Undefined unless the field is such a group or one of its segments, and `value` is more than one segment's worth. */
export function segmentsOf(field: Element, value: string): Segments | undefined {
  const group = matches(field, '[role=spinbutton]') ? closest(field, '[role=group]') : field;
  if (!group || /^\s*(?:\d*|\p{L}+)\s*$/u.test(value)) return undefined;
  const spinners = partsOf(group).filter((part) => matches(part, '[role=spinbutton]'));
  const reaching = (least: number, most: number) =>
    spinners.find(({ ariaValueMax }) => Number(ariaValueMax) >= least && Number(ariaValueMax) <= most);
  const [year, month, day] = [reaching(1000, 1e6), reaching(12, 12), reaching(28, 31)];
  return year && month && day && { year, month, day };
}

export async function fillSegments(field: Element, value: string, context: ActionContext): Promise<ActionResult> {
  const segments = segmentsOf(field, value) as Segments;
  const mention = context.mention(closest(field, '[role=group]') ?? field);
  const wanted = pageDates().day(value);
  if (!wanted) return failed(`${mention} takes a date.`, 'Write it as YYYY-MM-DD.');
  for (const unit of UNITS) await typeOver(await enter(segments[unit], context), twoDigits(wanted[unit]), context);
  const now = (unit: keyof Day) => Number(segments[unit].ariaValueNow);
  const held = { year: now('year'), month: now('month'), day: now('day') };
  if (isoDay(held) === isoDay(wanted)) return done(`${mention} now holds ${isoDay(held)}.`);
  return failed(`${mention} holds ${isoDay(held)}, which differs from what was asked.`);
}
