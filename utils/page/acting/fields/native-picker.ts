// Inputs whose picker belongs to the browser: dates, times, colours and ranges.
import { Failure } from '../../../lib/failure';
import type { ActionResult } from '../../../protocol/page-acting';
import { type ActionContext, failed } from '../action-context';
import { aimAt } from '../aim';
import { setValue } from '../input/editing';
import { moveFocus } from '../input/focus';
import { DateReader, isoDay, parseTime, twoDigits } from '../values/dates';
import { parsePosition } from '../values/numbers';
import { type Entry, echo, readBack } from './read-back';

const EXAMPLES: Record<string, string> = {
  date: '2031-03-24',
  time: '14:30',
  'datetime-local': '2031-03-24 14:30',
  month: '2031-03',
  week: '2031-W13',
  color: '#3366ff',
  range: '5',
};

export const pageDates = () => new DateReader([document.documentElement.lang || 'en', ...navigator.languages]);

export function isNativePicker(field: Element): field is HTMLInputElement {
  return field instanceof HTMLInputElement && field.type in EXAMPLES;
}

export async function fillNativePicker(
  field: HTMLInputElement,
  entry: Entry,
  context: ActionContext,
): Promise<ActionResult> {
  const mention = context.mention(field);
  if (field.readOnly) return failed(`${mention} is read-only.`);
  const text = entry.isSecret ? entry.text : entry.text && valueFor(field, entry.text);
  if (text === undefined) {
    throw new Failure(`${echo(entry.text)} is not a valid ${field.type}.`, `Write it like ${EXAMPLES[field.type]}.`);
  }
  const spot = aimAt(field, context);
  await context.play(() => {
    context.pointer.moveTo(spot);
    moveFocus(field);
    setValue(field, text);
    // A page may take a slider's value only as that is let go.
    if (field.type === 'range' && spot.element === field) context.pointer.up(spot);
  });
  return readBack(field, mention, (context.current(field) as HTMLInputElement).value, { ...entry, text });
}

function valueFor(field: HTMLInputElement, written: string): string | undefined {
  switch (field.type) {
    case 'range':
      return String(parsePosition(written, Number(field.min), Number(field.max || 100)));
    case 'color':
      return colourOf(written);
    case 'time':
      return parseTime(written);
    case 'week':
      return written.toUpperCase().match(/^\d{4}-W\d\d$/)?.[0];
    case 'month': {
      const month = pageDates().month(written);
      return month && `${month.year}-${twoDigits(month.month)}`;
    }
    default: {
      const [day, time] = [pageDates().day(written), parseTime(written)];
      return day && (field.type === 'date' ? isoDay(day) : time && `${isoDay(day)}T${time}`);
    }
  }
}

/** A canvas gives any CSS colour back as hexadecimal. */
function colourOf(written: string): string | undefined {
  const colour = written.replace(/^(?=[\da-f]{6}$)/i, '#').replace(/(?<=[a-z]) (?=[a-z])/gi, '');
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  if (!pen || !CSS.supports('color', colour)) return undefined;
  pen.fillStyle = colour;
  return pen.fillStyle;
}
