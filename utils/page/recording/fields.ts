import type { Target } from '../../protocol/intent';
import type { Sighting } from '../../protocol/teaching';
import { MASK } from '../../safety/secrets/recognise';
import { DomCache } from '../dom/dom-cache';
import { isKeySink } from '../dom/key-sinks';
import { matches } from '../dom/members';
import { isEditingHost } from '../dom/roles';
import { secretKindOfField } from '../dom/secrets';
import { rawValueOf, valueOfField } from '../dom/state';
import { focusedElement } from '../dom/tree';
import { type Stroke, strokeIn } from './strokes';
import { describeTarget } from './targets';

/** Set by picking, in a list or a panel that the browser draws. */
export const PICKERS =
  'select, input:is([type=date], [type=time], [type=datetime-local], [type=month], [type=week], [type=color], [type=range], [type=file])';
const NOT_TYPED = '[type=checkbox], [type=radio], [type=button], [type=submit], [type=reset], [type=image], [readonly]';

export const isMultiline = (element: Element): boolean => element.localName === 'textarea' || isEditingHost(element);

export const isTextField = (element: Element): boolean =>
  (element.localName === 'input' || isMultiline(element)) &&
  !matches(element, `${PICKERS}, ${NOT_TYPED}`) &&
  !isKeySink(element);

const textIn = (field: Element) => rawValueOf(field, new DomCache()) ?? '';

interface Editing {
  field: Element;
  /** As it was before the typing, which may change the words around it. */
  target: Target;
  before: string;
  reported: string;
  /** The last key, while the page may yet turn out to have taken it. */
  stroke?: Stroke;
}

/** Follows the field that a person is filling in. */
export class Fields {
  private editing: Editing | undefined;
  /** What a person last pressed or typed on. A script can make any field fire a trusted `input`. */
  private touched: Element | undefined;
  /** The last field that was typed in and left, while nothing else has been recorded. */
  private left: Editing | undefined;

  constructor(private readonly report: (sighting: Sighting) => void) {}

  touch(element: Element | null | undefined, key?: KeyboardEvent): void {
    if (element !== this.editing?.field) this.end();
    else if (key) this.settleStroke();
    this.touched = element ?? undefined;
    if (!element || !isTextField(element)) return;
    // Asking marks a password field as one, before "show password" can hide that.
    secretKindOfField(element);
    const text = textIn(element);
    // The page took the text as the field was left. Without a step between them, the next text would replace it.
    if (this.left?.field === element && text === '')
      this.report({ kind: 'press', keys: 'Tab', target: this.left.target });
    this.left = undefined;
    this.editing ??= begin(element, text);
    if (key) this.editing.stroke = strokeIn(element, text, key);
  }

  input(event: Event): void {
    const [origin] = event.composedPath();
    const field = origin instanceof Element && matches(origin, 'input, select') ? origin : focusedElement();
    if (!field) return;
    // A file dialog is often opened by another control, and an autofill writes to fields that nobody touched.
    if (matches(field, '[type=file]')) this.report({ kind: 'upload', target: describeTarget(field) });
    else if (field === this.editing?.field) this.read();
    else if (isTextField(field) && matches(field, ':autofill')) this.reportText(begin(field, ''), textIn(field));
    else if (field === this.touched && matches(field, PICKERS)) {
      this.report({ kind: 'choose', target: describeTarget(field), value: valueOfField(field) ?? '' });
    }
  }

  read(): void {
    this.settleStroke();
    const { editing } = this;
    if (!editing) return;
    const text = textIn(editing.field);
    if (text !== editing.reported) this.reportText(editing, text);
    // A page may take a separator as late as its key comes up, which is after this.
    if (editing.stroke?.isNamed) editing.stroke = undefined;
  }

  /** What the field comes to hold from here on is the page's doing. */
  end(): void {
    this.settleStroke();
    if (this.editing?.field.isConnected && isEditingHost(this.editing.field)) this.read();
    if (this.editing?.reported && this.editing.reported !== this.editing.before) this.left = this.editing;
    this.editing = undefined;
  }

  /** Another step is about to be recorded. */
  endForStep(): void {
    this.end();
    this.left = undefined;
  }

  private settleStroke(): void {
    const { editing } = this;
    if (!editing?.stroke?.wasTaken(textIn(editing.field))) return;
    const { keys, text } = editing.stroke;
    this.editing = undefined;
    if (text !== editing.reported) this.reportText(editing, text);
    this.report({ kind: 'press', keys, target: editing.target });
  }

  private reportText(editing: Editing, value: string): void {
    const { field, target, before } = editing;
    editing.reported = value;
    const isMasked = !value.includes(MASK) && valueOfField(field)?.includes(MASK);
    const secret = secretKindOfField(field) ?? (isMasked ? 'card' : undefined);
    const isAddedTo = field.localName === 'textarea' && !secret;
    this.report({ kind: 'edit', target, value, secret, before: isAddedTo ? before : undefined });
  }
}

const begin = (field: Element, text: string): Editing => ({
  field,
  target: describeTarget(field),
  before: text,
  reported: text,
});
