import { overlaps } from './boxes';
import { DomCache } from './dom-cache';
import { matches } from './members';
import { searchIn } from './searches';
import { ancestorsOf, isElement, isText } from './tree';
import { isVisible } from './visibility';

const FIELD_TAGS = new Set(['input', 'select', 'textarea', 'button', 'meter', 'progress', 'output']);
const FIELDS = 'input:not([type=hidden]), select, textarea';
const REPLACED = ':is(select, input:not([type=checkbox], [type=radio], [type=file]))[style*=none]:has(+ div input)';
const DRAWN_LABELS = ':is([class*=label i], [class*=fieldname i], [class*=field-name i])';
/** What can be removed is a chip, and so the field's value. */
const NOT_CAPTIONS = 'input, select, textarea, button, script, style, [role=button][aria-label^=remove i]';
/** Of tabs, or of errors. */
const LISTS = 'ul, ol, [role=alert], :has(> ul:only-child)';
/** A setting may be switched on in one cell, and given its value in the next. */
const SWITCH_LABEL = 'td:scope > [type=checkbox]:first-child + label:last-child';
const IN_SWITCH = 'div:is([class*=toggle], [class*=switch]):not([aria-checked]) > [type=checkbox]';
const TICKS = ':is([type=checkbox], [type=radio])';
const MOST_IN_LINE = 20;
const LONGEST_CAPTION = 60;
const LABEL_LEVELS = 6;

/** As `element.labels`, which searches the whole document for each field. */
export function labelsOf(element: Element, cache = new DomCache()): HTMLLabelElement[] {
  const { localName: tag } = element;
  if (!(FIELD_TAGS.has(tag) || tag.includes('-')) || !element.isConnected) return [];
  return cache.once(labelsByField, element.getRootNode() as Document | ShadowRoot).get(element) ?? [];
}

function labelsByField(root: Document | ShadowRoot): Map<Element, HTMLLabelElement[]> {
  const labels = new Map<Element, HTMLLabelElement[]>();
  for (const label of searchIn<HTMLLabelElement>(root, 'label')) {
    // Where a form is repeated with its ids, the browser ties every copy of a label to the first field.
    const next = label.nextElementSibling;
    const control = label.htmlFor && matches(next, FIELDS) && next?.id === label.htmlFor ? next : label.control;
    if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
  }
  return labels;
}

/** The field that a label stands for; any other element stands for itself. */
export function fieldOf(element: Element): Element {
  return (element.localName === 'label' && (element as HTMLLabelElement).control) || element;
}

/** A script draws its own dropdown after or around a list that it hides, and the label may stay with the list. */
export function selectBehind(control: Element): Element | undefined {
  const drawn = control.closest(
    'select:is([aria-hidden=true], [hidden], [style*=none]) + :is(div, span), select + button[role=combobox]',
  );
  return drawn?.previousElementSibling ?? control.querySelector('select[hidden]') ?? undefined;
}

/** A styled checkbox, radio or file picker is often a hidden input: a person clicks its label. */
export function standsInForField(label: Element, cache: DomCache): boolean {
  const field = fieldOf(label);
  if (!matches(field, 'input:is([type=checkbox], [type=radio], [type=file])') || isSeenField(field, cache))
    return false;
  // A switch may have one label that draws it, and another with its words.
  const isWorded = (other: Element | null) => other !== null && fieldOf(other) === field && isSeenField(other, cache);
  return label.textContent.trim() !== '' || !isWorded(label.nextElementSibling);
}

/** The checkbox, kept out of sight, that a wordless drawing after it shows, or a switch around it. */
export function tickBoxBehind(drawing: Element): HTMLInputElement | undefined {
  const inner = drawing.firstElementChild;
  if (inner instanceof HTMLInputElement && matches(inner, IN_SWITCH) && !inner.checkVisibility()) return inner;
  const box = drawing.previousElementSibling;
  const isPair = box instanceof HTMLInputElement && box.type === 'checkbox' && !drawing.nextElementSibling;
  const isBare = isPair && !drawing.parentElement?.textContent.trim() && !matches(drawing, 'a[href], button, input');
  return isBare && !isSeenField(box, new DomCache()) ? box : undefined;
}

export function isSeenField(field: Element, cache: DomCache): boolean {
  const { width, height } = field.getBoundingClientRect();
  return width > 1 && height > 1 && isVisible(field, cache);
}

/** The header over a field that has a table's cell to itself. */
export function columnHeaderOf(field: Element): Element | undefined {
  const cell = field.closest('td');
  const headers = cell?.closest('table')?.rows[0];
  if (!cell || !headers || headers.querySelectorAll('th').length < 2) return undefined;
  const isAligned = headers !== cell.parentElement && headers.cells.length === cell.parentElement?.childElementCount;
  const isAlone = cell.textContent.trim() === field.textContent.trim() && cell.querySelectorAll(FIELDS).length === 1;
  const header = isAligned && isAlone ? headers.cells[cell.cellIndex] : undefined;
  // Each row may be of labels and their values.
  if (!matches(header, 'th, thead td')) return undefined;
  // The number of rows may stand over their tick boxes.
  return matches(field, '[type=checkbox]') && cell.cellIndex === 0 && !/\p{L}/u.test(header?.textContent ?? '')
    ? undefined
    : header;
}

/** The cell over a field, in a form that is laid out as a row of labels and then a row of fields. */
export function labelAboveOf(field: Element): Element | undefined {
  const cell = field.closest('td');
  const row = cell?.parentElement;
  if (!cell || !row || row.childElementCount < 2 || cell.querySelectorAll(FIELDS).length > 1) return undefined;
  const isWords = (other: Element | null | undefined) =>
    other?.childElementCount === row.childElementCount && !other.querySelector(NOT_CAPTIONS);
  const above = row.previousElementSibling;
  // Two rows of words are records, and the fields are for adding another.
  if (!isWords(above) || isWords(above?.previousElementSibling)) return undefined;
  const isBare = [...row.children].every(
    (each) => each.textContent.trim() === (each.querySelector(FIELDS)?.textContent.trim() ?? ''),
  );
  const label = above?.children[cell.cellIndex];
  return isBare && label && label.textContent.trim().length <= LONGEST_CAPTION ? label : undefined;
}

/** Words that end in a colon name the tick box after them. */
export function promptBefore({ previousSibling: words }: Element): Node | undefined {
  const text = words?.textContent?.trim() ?? '';
  return words && isText(words) && /[:：]$/.test(text) && text.length <= LONGEST_CAPTION ? words : undefined;
}

/** The few words beside a field that has no label: after a checkbox or radio, and before any other. */
export function captionOf(field: Element, wording = /[\p{L}\p{N}]/u): Node | undefined {
  const isTick = matches(field, TICKS);
  const step = isTick && !followsItsWords(field) ? 'nextSibling' : 'previousSibling';
  const levels = isTick ? 1 : 3;
  let current: Element | null = field;
  for (let level = 0; current && level < levels; level++, current = current.parentElement) {
    // The item or the row before this one is about something else.
    if (current.localName === 'li' || matches(current, 'tr:has(> :nth-child(2)) + tr:has(> :nth-child(2)), [role=row]'))
      return undefined;
    for (let node = current[step]; node; node = node[step]) {
      if (isElement(node) && (matches(node, NOT_CAPTIONS) || node.querySelector(NOT_CAPTIONS)))
        return node.querySelector(SWITCH_LABEL) ?? undefined;
      // A link after a row's checkbox says what the link does, and one after a label offers help.
      if (step === 'nextSibling' && isElement(node) && matches(node, 'a[href]')) return undefined;
      if (isElement(node) && matches(node, 'label + a[href]')) continue;
      if (isElement(node) && matches(node, LISTS)) return undefined;
      const text = (isElement(node) || isText(node)) && node.textContent.trim();
      if (text && wording.test(text)) return text.length <= LONGEST_CAPTION ? node : wordsBesideHelp(node);
    }
  }
  return undefined;
}

/** Its line has words and tick boxes by turns, and ends in a box: "Approve ○ Reject ○". */
function followsItsWords(tick: Element): boolean {
  const along = (step: 'previousSibling' | 'nextSibling') => {
    let kinds = '';
    for (let node = tick[step]; node && node.nodeName !== 'BR' && kinds.length < MOST_IN_LINE; node = node[step]) {
      if (isElement(node) && matches(node, TICKS)) kinds += 't';
      else if ((isElement(node) || isText(node)) && node.textContent.trim()) kinds += 'w';
    }
    return kinds;
  };
  const [before, after] = [along('previousSibling'), along('nextSibling')];
  // Alone in its box, it has no other's words to be given.
  const hasPeer = tick.parentElement?.querySelector(`:scope > ${TICKS} ~ ${TICKS}`);
  return /^w(tw)*w?$/.test(before) && /^(wt)*$/.test(after) && Boolean(hasPeer);
}

/** A caption may hold a paragraph of help, which is hidden until it is asked for. */
function wordsBesideHelp(caption: Node): Node | undefined {
  const walker = document.createTreeWalker(caption, NodeFilter.SHOW_TEXT);
  const shown: Node[] = [];
  while (shown.length < 2 && walker.nextNode()) {
    const { currentNode: words } = walker;
    if (words.nodeValue?.trim() && words.parentElement?.checkVisibility()) shown.push(words);
  }
  const [only, another] = shown;
  return !another && (only?.nodeValue?.trim().length ?? 0) <= LONGEST_CAPTION ? only : undefined;
}

/** A label that is tied to no field, in a box that holds no field but this one; or words that float over it. */
export function strayLabelOf(field: Element): Element | undefined {
  const next = field.nextElementSibling;
  const floats = next && matches(next, 'span, div') && getComputedStyle(next).position === 'absolute';
  if (
    floats &&
    /^\p{L}.{1,30}$/u.test(next.textContent.trim()) &&
    overlaps(next.getBoundingClientRect(), field.getBoundingClientRect())
  )
    return next;
  for (const box of ancestorsOf(field).drop(1).take(LABEL_LEVELS)) {
    // A widget keeps the field that it replaces, out of sight.
    const fields = [...box.querySelectorAll(FIELDS)].filter((each) => each === field || !matches(each, REPLACED));
    // A long text may have a switch or two after it.
    const isMain = box.localName === 'fieldset' && fields[0] === field && field.localName === 'textarea';
    if (fields.length !== 1) return (isMain && box.querySelector('legend')) || undefined;
    const label =
      [...box.querySelectorAll('label')].find(({ control }) => !control || matches(control, REPLACED)) ??
      drawnLabelIn(box, field);
    if (label || box.localName === 'fieldset') return label ?? box.querySelector('legend') ?? undefined;
  }
  // A widget may lie deeper, in the box that its label names.
  const box = field.parentElement?.closest('[id]:has(> label[for])');
  const label = box?.querySelector<HTMLLabelElement>(':scope > label[for]');
  return label?.htmlFor === box?.id && box?.querySelectorAll(FIELDS).length === 1 ? (label ?? undefined) : undefined;
}

/** A box before the field that its class calls a label. */
function drawnLabelIn(box: Element, field: Element): Element | undefined {
  const label = box.querySelector(`:scope > :first-child${DRAWN_LABELS}, :scope > :first-child ${DRAWN_LABELS}`);
  const { length } = label?.textContent.trim() ?? '';
  return label && length > 0 && length <= LONGEST_CAPTION && !box.firstElementChild?.contains(field)
    ? label
    : undefined;
}

/** The label just before a drawn control, which no browser ties to it. */
export function ownLabelBefore(control: Element): Element | undefined {
  const label = control.previousElementSibling;
  return label instanceof HTMLLabelElement && !label.control ? label : undefined;
}

/** The label of a box around an editor, which no browser ties to either. */
export function labelAround(editor: Element): Element | undefined {
  const box = editor.parentElement?.closest('[id]');
  return box?.parentElement?.querySelector(`label[for="${CSS.escape(box.id)}"]`) ?? undefined;
}
