// A field that is filled in from a calendar or a list is recorded by its value. The clicks could not be an input, and
// in a calendar they would mean another day next month.
import type { Sighting } from '../../protocol/teaching';
import { isDateField } from '../acting/fields/date-field';
import { pageDates } from '../acting/fields/native-picker';
import { isoDay } from '../acting/values/dates';
import { matches } from '../dom/members';
import { textOf } from '../dom/text';
import { ancestorsOf, contains } from '../dom/tree';
import { describeTarget, idOf } from './targets';

const TEXT_INPUTS = 'input:is([type=text], :not([type]))';
/** How far from its field the button that opens a popup may be. */
const MOST_LEVELS = 3;
const LONGEST_OPTION = 100;

interface Opened {
  field: HTMLInputElement;
  opener: Element;
  before: string;
  clicked: string[];
  /** The floating box that was pressed in last. */
  popup?: Element;
}

export class Popups {
  private open: Opened | undefined;

  constructor(private readonly report: (sighting: Sighting) => void) {}

  /** `control` is what the element that was `hit` is part of. */
  press(hit: Element | undefined, control: Element | undefined): void {
    const { open } = this;
    const popup = open && hit && floatingBoxOf(hit, open.field);
    // Once the field has its value, a press in another box, such as a fixed bar with Save, is a step of its own.
    if (popup && (popup === open.popup || open.field.value === open.before)) {
      open.popup = popup;
      open.clicked.push(textOf(hit, LONGEST_OPTION));
      return;
    }
    this.end();
    const field = control && fieldAt(control);
    if (field) this.open = { field, opener: control, before: field.value, clicked: [] };
  }

  end(): void {
    if (!this.open) return;
    const { field, opener, before, clicked } = this.open;
    this.open = undefined;
    if (field.value === before) return;
    const isOption = field.readOnly && opener === field && String(clicked) === field.value;
    const value = isOption ? field.value : dateIn(field, clicked);
    if (value) this.report({ kind: 'choose', target: describeTarget(field), value, openedBy: idOf(opener) });
  }
}

/** Undefined for a range, and for a date with a time. The day that was clicked tells which way round 03/04 is. */
function dateIn(field: HTMLInputElement, clicked: string[]): string | undefined {
  const [day, another] = clicked.filter((text) => /^\d\d?$/.test(text)).map(Number);
  if (!day || another || field.value.includes(':')) return undefined;
  const date = ['DD', 'MM'].map((order) => pageDates().day(field.value, order)).find((each) => each?.day === day);
  return date && isDateField(field, isoDay(date)) ? isoDay(date) : undefined;
}

/** The outermost one that does not hold the field. */
const floatingBoxOf = (element: Element, field: Element): Element | undefined =>
  [...ancestorsOf(element)].findLast(
    (box) => /absolute|fixed/.test(getComputedStyle(box).position) && !contains(box, field),
  );

function fieldAt(control: Element): HTMLInputElement | undefined {
  if (matches(control, TEXT_INPUTS)) return control as HTMLInputElement;
  const boxes = [...ancestorsOf(control).take(MOST_LEVELS)];
  const [only, another] =
    boxes.map((box) => box.querySelectorAll<HTMLInputElement>(TEXT_INPUTS)).find(({ length }) => length) ?? [];
  return another ? undefined : only;
}
