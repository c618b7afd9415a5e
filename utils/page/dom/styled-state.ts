// The state of a control whose markup declares none, from its classes and from how it is drawn.

import type { CachedElement } from './cached-element';
import type { DomCache } from './dom-cache';
import { iconNameOf } from './icons';
import { elementsIn, matches } from './members';

const STATE_CLASS =
  /(?:^|\s|(?<!not|non|un|in|icon|text|fill|stroke|border|bg)[_-])(active|selected|checked|disabled|current|clicked)(?:-?(?:tab|filter|row))?(?:\s|$)|(?:^|\s|is-)(on)(?:\s|$)/i;
/** As `tabSelected`. */
const JOINED_STATE = /(?:[Tt]ab|[Ii]tem|[Rr]ow|[Nn]ode|[Ll]ink|\bis)(Active|Selected|Checked)(?:\s|$)/;
const DRAWN_TICK_BOX = /-(?:checkbox|radio)(?:\s|$)/;
const MENU_ENTRIES = '[role=menuitem], [role=option]';
const TICK_ICON = /^(?:check ?box|radio ?button ?checked|check square|square check)$/i;
const FIELDS = 'input:not([type=button]), select, textarea';
const DECLARES_STATE = '[contenteditable], [aria-selected], [aria-checked], [aria-pressed], [aria-expanded]';
const MARKED_INVALID = '.error, .errors, .has-error, .is-invalid, .field_with_errors';
/** Their colours tell what they do, and not which is chosen. */
const COMMANDS = 'td *, [class*=danger]';
const PEERS = { least: 3, most: 12 };

const classOf = (element: Element) => element.getAttribute('class') ?? '';

/** Such as `looks-active`, or '' for none. */
export function styledStateOf(control: Element, cache: DomCache): string {
  const look = matches(control, FIELDS) ? lookOfField(control, cache) : lookOf(cache.at(control));
  return look && !matches(control, DECLARES_STATE) ? `looks-${look.toLowerCase()}` : '';
}

const countFields = (group: Element): number => group.querySelectorAll(FIELDS).length;

function lookOfField(field: Element, cache: DomCache): string {
  const group = field.closest(MARKED_INVALID);
  return group && (group === field || cache.once(countFields, group) === 1) ? 'invalid' : '';
}

function lookOf(control: CachedElement): string {
  const { element, parent } = control;
  const own = classOf(element);
  if (DRAWN_TICK_BOX.test(own)) return stateIn(own) || stateOfTickBox(element);
  if (control.tag === 'th') return '';
  if (matches(element, MENU_ENTRIES) && TICK_ICON.test(iconNameOf(element)) && element.textContent.trim())
    return 'checked';
  const ofItem = parent && classOf(parent.element) ? stateOfItem(parent, control) : '';
  if (!own || ofItem) return stateIn(own) || ofItem;
  const isStruck = () => control.style.all.textDecorationLine.includes('line-through');
  return stateIn(own) || (standsOut(control, control) ? 'highlighted' : isStruck() ? 'struck-out' : '');
}

function stateOfItem(item: CachedElement, control: CachedElement): string {
  const state = stateIn(classOf(item.element)) || (standsOut(item, control) ? 'highlighted' : '');
  return state && fillsItem(control.element, item.element) ? state : '';
}

function stateIn(all: string): string {
  // Such as `hover:bg-active`, which says how it would look.
  const classes = all.replace(/\S*:\S*/g, '');
  const [, word, switchedOn] = STATE_CLASS.exec(classes) ?? JOINED_STATE.exec(classes) ?? [];
  return word ?? switchedOn ?? '';
}

/** The class may be on the field that the drawing is part of. */
function stateOfTickBox(drawing: Element): string {
  const field = drawing.closest('[class*=checked]');
  return field?.querySelectorAll('input, button').length === 1 ? stateIn(classOf(field)) : '';
}

/** As a link does that is all there is in one tab of several. */
function fillsItem(control: Element, item: Element): boolean {
  if (item.childElementCount > 1) return false;
  const hasPeer = [item.previousElementSibling, item.nextElementSibling].some(
    (peer) => peer?.localName === item.localName,
  );
  return hasPeer && item.textContent.trim() === control.textContent.trim();
}

/** Among a few that are all alike, it alone has other classes, and they give it another colour. */
function standsOut(box: CachedElement, control: CachedElement): boolean {
  const { element, parent, cache } = box;
  if (!parent || cache.once(oddChildOf, parent.element) !== element || matches(element, COMMANDS)) return false;
  const peer = element.previousElementSibling ?? element.nextElementSibling;
  const other = box === control ? peer : peer?.firstElementChild;
  const coloursOf = ({ style: { all } }: CachedElement) => `${all.color} ${all.backgroundColor}`;
  if (!peer || !other) return false;
  return coloursOf(control) !== coloursOf(cache.at(other)) || coloursOf(box) !== coloursOf(cache.at(peer));
}

function oddChildOf(box: Element): Element | undefined {
  if (box.childElementCount < PEERS.least || box.childElementCount > PEERS.most) return undefined;
  const children = elementsIn(box);
  if (children.some(({ localName }) => localName !== children[0]?.localName)) return undefined;
  const kinds = [...Map.groupBy(children, classOf).values()];
  return kinds.length === 2 ? kinds.find(({ length }) => length === 1)?.[0] : undefined;
}
