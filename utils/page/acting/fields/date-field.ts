// A text field for a date: typed in the page's own format where that is known, else picked from its calendar.

import type { ActionResult } from '../../../protocol/page-acting';
import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { referencedBy } from '../../dom/tree';
import { type ActionContext, done, failed } from '../action-context';
import { clickOn } from '../aim';
import { commit, type TextInput } from '../input/editing';
import { moveFocus } from '../input/focus';
import { exactChoice } from '../values/choices';
import { type Day, formatDay, formatIn, formatTime, isoDay, parseTime, timeFormatIn } from '../values/dates';
import { pickDay } from './calendar';
import { hasClock, pickTime } from './clock';
import { pick, reportChoice } from './dropdown';
import { pageDates } from './native-picker';
import { floatsOver, Popup } from './popup';
import { echo, readBack } from './read-back';
import { enter, typeOver } from './typing';

const DATE_WORDS = /(?<!up|vali|candi|man)date|calendar|picker|pickr|birth|\bdob\b|datum|fecha|дата|日期|日付|날짜/i;
/** What a mask leaves in the place of a time. */
const UNFILLED = /(?:hh|__):|:(?:mm|ss|__)/i;
const OK = /^(?:ok|确 ?定|決 ?定|확인)$/i;

export function isDateField(field: TextInput, value: string): boolean {
  // A picker may hide the page's own field, and put one with a friendlier format after it.
  const original = matches(field, '[type=hidden] + *') ? field.previousElementSibling : null;
  const clues = [
    field.id,
    field.name,
    nameOf(field),
    ...[field, field.parentElement, original].map((each) => each?.className),
  ].join(' ');
  const opensPicker = field.readOnly || matches(field, '[aria-haspopup=dialog], [aria-haspopup=grid]');
  if (field.type !== 'text' || !(formatOf(field) || opensPicker || DATE_WORDS.test(clues))) return false;
  try {
    const mayBeSlot = parseTime(value) && field.readOnly && !DATE_WORDS.test(clues);
    return !mayBeSlot && pageDates().day(value, formatOf(field)) !== undefined;
  } catch {
    // An ambiguous date is still a date, and filling says what is ambiguous about it.
    return opensPicker;
  }
}

/** What a field and its wrapper tell a person or a widget about the way to write it. */
function hintsOf(field: TextInput): string {
  const described = referencedBy(field, 'aria-describedby').map((hint) => hint.textContent);
  const attributes = [...field.attributes, ...(field.parentElement?.attributes ?? [])];
  const settings = attributes.flatMap(({ name, value }) => (/format|mask/.test(name) ? value : []));
  return [field.placeholder, ...settings, field.title, nameOf(field), ...described].join('|');
}

function formatOf(field: TextInput): string | undefined {
  const isIso = /^\d{4}-\d\d-\d\d$/.test(field.value || field.placeholder);
  return formatIn(hintsOf(field)) ?? (isIso ? 'YYYY-MM-DD' : undefined);
}

export async function fillDateField(field: TextInput, value: string, context: ActionContext): Promise<ActionResult> {
  const [mention, format] = [context.mention(field), formatOf(field)];
  const [day, time] = [pageDates().day(value, format) as Day, parseTime(value)];
  const clock = time ? ` ${formatTime(time, timeFormatIn(hintsOf(field)) ?? 'hh:mm')}` : '';
  const text = format ? formatDay(day, format) + clock : value;
  const heldNow = () => (context.current(field) as TextInput).value;
  const popup = new Popup(field);
  await clickOn(field, context);

  // A list of slots has each day with its times.
  const slot = time && field.readOnly && exactChoice(popup.choices(), value);
  if (slot) {
    await pick(slot, context);
    return reportChoice(field, mention, [slot.label]);
  }
  const isPicked = (field.readOnly || !format) && (!time || hasClock(popup)) && (await pickDay(day, popup, context));
  if (isPicked && time) await pickTime(time, popup, context);
  if (!isPicked && field.readOnly) return failed(`${mention} is read-only, and opened no calendar that could be read.`);
  if (!isPicked) await typeInto(field, text, popup, context);
  // A picker that tells no format drops what it cannot read.
  if (time && !heldNow()) await typeInto(field, `${isoDay(day)} ${formatTime(time, 'hh:mm:ss')}`, popup, context);
  await popup.close(context);

  const held = heldNow();
  if (UNFILLED.test(held)) return failed(`${mention} holds ${echo(held)}, which is incomplete.`, 'Give a time too.');
  const hasTime = !time || parseTime(held)?.slice(0, 5) === time.slice(0, 5);
  if (means(held, day, format) && hasTime) return done(`${mention} now holds ${echo(held)}.`);
  if (!isPicked) return readBack(field, mention, held, { text, isSecret: false });
  return failed(`Picked ${isoDay(day)}, but ${mention} holds ${echo(held)}. That day may not be on offer.`);
}

/** Pickers read what was typed when their field is left, or when their own button confirms it. */
async function typeInto(field: TextInput, text: string, popup: Popup, context: ActionContext): Promise<void> {
  await typeOver(await enter(field, context), text, context);
  const confirms = (part: Element) =>
    matches(part, 'button:enabled') && floatsOver(part, field) && OK.test(nameOf(part));
  const button = popup.parts().find(confirms);
  if (button) return clickOn(button, context);
  await context.play(() => {
    commit(field);
    moveFocus(undefined);
  });
}

/** Whether `text` is that day, whichever way round the page writes it unless it says. Some pages leave the year out. */
function means(text: string, day: Day, format?: string): boolean {
  const readings = [text, `${text} ${day.year}`].flatMap((full) =>
    (format ? [format] : ['DD', 'MM']).map((order) => pageDates().day(full, order)),
  );
  return readings.some((reading) => reading && isoDay(reading) === isoDay(day));
}
