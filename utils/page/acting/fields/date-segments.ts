// A field made of a spin button each for the parts of a date, a time or both.

import type { ActionResult } from '../../../protocol/page-acting';
import { matches } from '../../dom/members';
import { closest } from '../../dom/tree';
import { type ActionContext, done, failed } from '../action-context';
import { partsOf } from '../facts/controls';
import { clockOf, isoDay, parseTime, twoDigits } from '../values/dates';
import { pageDates } from './native-picker';
import { enter, typeOver } from './typing';

type Segments = Partial<Record<'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'half', Element>>;

/** Undefined unless the field is such a group or one of its segments, and `value` is more than one segment's worth. */
export function segmentsOf(field: Element, value: string): Segments | undefined {
  const group = matches(field, '[role=spinbutton]') ? closest(field, '[role=group]') : field;
  if (!group || /^\s*(?:\d*|\p{L}+)\s*$/u.test(value)) return undefined;
  const left = new Set(partsOf(group).filter((part) => matches(part, '[role=spinbutton]')));
  const take = (least: number, most: number) => {
    const found = [...left].find(({ ariaValueMax }) => Number(ariaValueMax) >= least && Number(ariaValueMax) <= most);
    if (found) left.delete(found);
    return found;
  };
  const year = take(1000, 1e6);
  const date: Segments = year ? { year, month: take(12, 12), day: take(28, 31) } : {};
  if (year && !(date.month && date.day)) return undefined;
  const [hour, minute, second] = [take(11, 24), take(59, 59), take(59, 59)];
  if (!hour || !minute) return year && date;
  return { ...date, hour, minute, second, half: [...left].find((part) => /^([ap]\.?m\.?|aa?)$/i.test(textIn(part))) };
}

export async function fillSegments(field: Element, value: string, context: ActionContext): Promise<ActionResult> {
  const segments = segmentsOf(field, value) as Segments;
  const mention = context.mention(closest(field, '[role=group]') ?? field);
  const day = segments.year && pageDates().day(value);
  const time = segments.hour && parseTime(value);
  const lacksTime = segments.hour && !time && !(segments.year && /\d/.test(textIn(segments.hour)));
  if ((segments.year && !day) || lacksTime) {
    const format = [segments.year && 'YYYY-MM-DD', segments.hour && 'hh:mm'].filter(Boolean).join(' ');
    return failed(`${mention} takes ${segments.hour ? 'a time' : 'a date'}.`, `Write it as ${format}.`);
  }

  const clock = time && clockOf(time, segments.half !== undefined);
  const wanted = Object.entries({ ...day, ...clock }).flatMap(([unit, part]) => {
    const segment = segments[unit as keyof Segments];
    return segment ? { segment, part } : [];
  });
  for (const { segment, part } of wanted) {
    await typeOver(await enter(segment, context), typeof part === 'number' ? twoDigits(part) : part, context);
  }

  const holds = ({ segment, part }: (typeof wanted)[number]) =>
    typeof part === 'number'
      ? [Number(segment.ariaValueNow ?? Number.NaN), Number.parseInt(textIn(segment), 10)].includes(part)
      : textIn(segment).toUpperCase().startsWith(part);
  if (wanted.every(holds)) return done(`${mention} now holds ${[day && isoDay(day), time].filter(Boolean).join(' ')}.`);
  return failed(
    `${mention} holds ${wanted.map(({ segment }) => textIn(segment)).join(' ')}, which differs from what was asked.`,
  );
}

/** Without the marks that keep its direction. */
const textIn = (segment: Element): string => segment.textContent.replace(/[\s\p{Cf}]/gu, '');
