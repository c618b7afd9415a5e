// Dates and times as people write them.

import { Failure } from '../../../lib/failure';
import { fold } from '../../../lib/search';

/** `month` counts from 1. */
export interface Month {
  year: number;
  month: number;
}

export interface Day extends Month {
  day: number;
}

const TIME =
  /(?:t|\b)(\d{1,2})(?:[:h](\d\d)(?::(\d\d))?\s*(?:([ap])(?:\.? ?m\b\.?|$))?|(?:\.(\d\d))?\s*([ap])\.? ?m\b\.?)/;
const AFTER_NOON = new RegExp(
  fold('afternoon|evening(?! shift)|(?<![a-z])abends?(?![a-z])|soir|nachmittag|tarde|下午|午後|오후'),
);
const BEFORE_NOON = new RegExp(fold('morning|凌晨|午前|오전'));
/** The small hours belong to it too. */
const NIGHT = /\btonight|\b(at|tomorrow|[a-z]+day) night\b(?! shift)|晚上/;
/** Such words move a date in ways that are not worked out here. */
const RELATIVE = /\b(next|last) (week|month|year)\b|\bq[1-4]\b|\d(st|nd|rd|th) \w+day/;
/** A year of two digits comes last, and is no hour and no end of a range. */
const SHORT_YEAR = /(?<!\bat |\d ?[-–] ?|\d)\d\d$/;
/** A year of two digits is at most this far ahead, or as far back as the other. Between them it could be either. */
const [MOST_YEARS_AHEAD, MOST_YEARS_BACK] = [20, 70];
const NAMED_TIMES = new Map([
  ['noon', '12:00'],
  ['midnight', '00:00'],
]);
const DAYS_FROM_TODAY = new Map([
  ['yesterday', -1],
  ['today', 0],
  ['tomorrow', 1],
]);
/** Such as DD/MM/YYYY, with the letters that German, French, Spanish and Russian pages use. */
const FORMAT = /([dtjд]{1,2}|[mм]{1,2}|[yjaг]{4})([-./ ]+)([dtjд]{1,2}|[mм]{1,2})\2([yjaг]{2,4}|[dtjд]{1,2})/i;

export const twoDigits = (number: number): string => String(number).padStart(2, '0');
export const isoDay = ({ year, month, day }: Day): string => `${year}-${twoDigits(month)}-${twoDigits(day)}`;

/** Reads dates in English and in the given languages. */
export class DateReader {
  private readonly monthNames = new Map<string, number>();

  constructor(languages: string[]) {
    // Later names win, so the first language does. Some languages inflect a month that follows a day.
    for (const language of [...languages.filter(isLanguage), 'en'].reverse()) {
      for (const style of [{ month: 'short' }, { month: 'long' }, { month: 'long', day: 'numeric' }] as const) {
        const format = new Intl.DateTimeFormat(language, { ...style, calendar: 'gregory' });
        for (let month = 1; month <= 12; month++) {
          const name = format.formatToParts(new Date(2001, month - 1, 1)).find((part) => part.type === 'month');
          this.monthNames.set(fold(name?.value ?? '').replace(/\.$/, ''), month);
        }
      }
    }
    this.monthNames.set('sept', 9);
  }

  /** Throws if day and month could be either way round and no `format` settles it. */
  day(written: string, format?: string): Day | undefined {
    const text = fold(written).replace(TIME, ' ').trim();
    const offset = DAYS_FROM_TODAY.get(text.replace(/,? at$/, ''));
    if (offset !== undefined) return dayFromToday(offset);
    const numbers = (text.match(/\d+/g) ?? []).map(Number);
    const named = this.namedMonth(text);
    if (RELATIVE.test(text)) return undefined;
    if (named && numbers.length <= 2) {
      const short = numbers.length === 1 ? dayFromToday(0).year : fullYear(Number(SHORT_YEAR.exec(text)?.[0]));
      const year = numbers.find((number) => number > 999) ?? short;
      return validDay(year, named, numbers.find((number) => number <= 999) ?? 0);
    }
    const [first = 0, second = 0, third = 0] = numbers;
    if (numbers.length !== 3) return undefined;
    if (first > 999) return validDay(first, second, third);
    const year = fullYear(third);
    const [dayFirst, monthFirst] = [validDay(year, second, first), validDay(year, first, second)];
    if (!dayFirst || !monthFirst || first === second) return dayFirst ?? monthFirst;
    if (format?.startsWith('MM')) return monthFirst;
    if (format?.startsWith('DD') || /\d\.\s?\d+\./.test(text)) return dayFirst;
    throw new Failure(
      `"${written}" is ambiguous: it could be ${isoDay(monthFirst)} or ${isoDay(dayFirst)}.`,
      'Write it as YYYY-MM-DD.',
    );
  }

  month(written: string): Month | undefined {
    const text = fold(written);
    if (RELATIVE.test(text)) return undefined;
    if (text.match(/\d+/g)?.length === 3) {
      const day = this.day(written);
      return day && { year: day.year, month: day.month };
    }
    const year = Number(text.match(/\d{4}/)?.[0]);
    const month = this.namedMonth(text) ?? Number(text.replace(/\d{4}/, ' ').match(/\d+/)?.[0]);
    return year && month >= 1 && month <= 12 ? { year, month } : undefined;
  }

  private namedMonth(text: string): number | undefined {
    const months = (text.match(/[\p{L}\p{M}]+/gu) ?? []).map((word) => this.monthNames.get(word));
    // "Mar" is also Tuesday in French and Spanish.
    return months.slice(/^mar\b/.test(text) ? 1 : 0).find(Boolean) ?? months[0];
  }
}

/** "2:30 pm" as "14:30", with seconds only if they were given. */
export function parseTime(written: string): string | undefined {
  const text = fold(written);
  const match = TIME.exec(text);
  if (!match) return NAMED_TIMES.get(text.split(' ').at(-1) ?? '');
  const [hour, minute] = [Number(match[1]), match[2] ?? match[5] ?? '00'];
  const half = match[4] ?? match[6] ?? (hour > 12 ? undefined : halfInWords(text, hour));
  if (hour > (half ? 12 : 23) || Number(minute) > 59) return undefined;
  const hours = half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour;
  return `${twoDigits(hours)}:${minute}${match[3] ? `:${match[3]}` : ''}`;
}

function halfInWords(text: string, hour: number): string | undefined {
  if (NIGHT.test(text)) return hour % 12 >= (text.includes('tonight') ? 5 : 6) ? 'p' : 'a';
  if (AFTER_NOON.test(text)) return 'p';
  return BEFORE_NOON.test(text) ? 'a' : undefined;
}

/** The format that a hint such as a placeholder asks for, spelt with DD, MM, and YY or YYYY. */
export function formatIn(hint: string): string | undefined {
  const [, first, separator, second, third] = FORMAT.exec(hint) ?? [];
  if (!first || !second || !third) return undefined;
  const dayOrMonth = (part: string) => (/[mм]/i.test(part) ? 'MM' : 'DD');
  const parts =
    first.length === 4
      ? ['YYYY', dayOrMonth(second), dayOrMonth(third)]
      : [dayOrMonth(first), dayOrMonth(second), third.length === 2 ? 'YY' : 'YYYY'];
  return new Set(parts).size === 3 ? parts.join(separator) : undefined;
}

/** The format of a time that a hint asks for, spelt with hh, mm, and perhaps ss and an A for AM or PM. */
export function timeFormatIn(hint: string): string | undefined {
  const [whole, seconds, half] = /\bhh?:(?:mm|ii?)(:ss?)?( (?:aa?|tt|am|pm))?\b/i.exec(hint) ?? [];
  return whole && `hh:mm${seconds ? ':ss' : ''}${half ? ' A' : ''}`;
}

/** The parts of a time as a clock of 12 or of 24 hours shows them. */
export function clockOf(time: string, hasTwelveHours: boolean) {
  const [hours = 0, minute = 0, second = 0] = time.split(':').map(Number);
  return { hour: hasTwelveHours ? hours % 12 || 12 : hours, minute, second, half: hours < 12 ? 'A' : 'P' };
}

export function formatTime(time: string, format: string): string {
  const { hour, minute, second, half } = clockOf(time, format.endsWith('A'));
  return format
    .replace('hh', twoDigits(hour))
    .replace('mm', twoDigits(minute))
    .replace('ss', twoDigits(second))
    .replace('A', `${half}M`);
}

export function formatDay({ year, month, day }: Day, format: string): string {
  return format
    .replace('YYYY', String(year))
    .replace('YY', twoDigits(year % 100))
    .replace('MM', twoDigits(month))
    .replace('DD', twoDigits(day));
}

function validDay(year: number, month: number, day: number): Day | undefined {
  const date = new Date(year, month - 1, day);
  return date.getMonth() === month - 1 && date.getDate() === day ? { year, month, day } : undefined;
}

function fullYear(year: number): number {
  if (year >= 100) return year;
  const now = dayFromToday(0).year;
  const isNear = (full: number) => full <= now + MOST_YEARS_AHEAD && full >= now - MOST_YEARS_BACK;
  return [2000 + year, 1900 + year].find(isNear) ?? Number.NaN;
}

function dayFromToday(offset: number): Day {
  const date = new Date();
  date.setDate(date.getDate() + offset);
  return { year: date.getFullYear(), month: date.getMonth() + 1, day: date.getDate() };
}

function isLanguage(tag: string): boolean {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(tag).length > 0;
  } catch {
    return false;
  }
}
