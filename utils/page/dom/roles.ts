// Roles follow https://www.w3.org/TR/html-aam-1.0/, but for controls that the markup does not declare.

import type { CachedElement } from './cached-element';
import { isScrollArea } from './clipping';
import { isWire } from './diagrams';
import { DomCache } from './dom-cache';
import { matchesOnHover } from './hover-rules';
import { isBareIcon, isPictureTile, isStyledIcon } from './icons';
import { fieldOf, standsInForField, tickBoxBehind } from './labels';
import { matches, nearest } from './members';
import { isBareThumb } from './sliders';

const words = (list: string) => new Set(list.split(' '));

const CONTROL_ROLES = words(
  'button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox slider ' +
    'spinbutton switch tab textbox treeitem',
);
const INPUT_ROLES = new Map(
  Object.entries({
    button: 'button',
    checkbox: 'checkbox',
    file: 'button',
    image: 'button',
    number: 'spinbutton',
    radio: 'radio',
    range: 'slider',
    reset: 'button',
    search: 'searchbox',
    submit: 'button',
  }),
);
const TAG_ROLES = new Map(
  Object.entries({
    article: 'article',
    aside: 'complementary',
    button: 'button',
    canvas: 'canvas',
    dialog: 'dialog',
    fieldset: 'group',
    form: 'form',
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, 'heading'])),
    iframe: 'iframe',
    img: 'img',
    li: 'listitem',
    main: 'main',
    meter: 'meter',
    nav: 'navigation',
    ol: 'list',
    option: 'option',
    output: 'status',
    progress: 'progressbar',
    summary: 'button',
    table: 'table',
    td: 'cell',
    textarea: 'textbox',
    th: 'columnheader',
    tr: 'row',
    ul: 'list',
  }),
);
const BUTTON_CLASS = /(?:^|[\s_-])(?:btn|button)(?:\s|$)/i;
const GRAB_CURSORS = words('grab move all-scroll crosshair');
const MARKED =
  '[onclick], [ondblclick], [onmousedown], [data-date], [data-time], td[data-day], li[title], [aria-selected], li[aria-haspopup], [tabindex], [draggable], [data-toggle=modal], [data-bs-toggle=modal], [class*=btn i], [class*=button i]';

const TOOLBARS = ':is([class~=buttons], [class*=toolbar]):has(> :is(.button, .btn) ~ :is(.button, .btn))';
const INNER_CONTROLS =
  'a[href], button, input, select, textarea, [contenteditable], [role=button], [role=link], [role=checkbox]';
/** A picture in one of these only draws its state. */
const DRAWN_STATES = '[role=checkbox], [role=radio], [role=switch], [role=slider]';
export const CROSS = /^[×✕✖⨯]$/;
const CLOSERS = '[class*=-close i], [class*=-remove i], [class~=close], [class~=remove]';
const MOST_NEIGHBOURS = 6;
const TALLEST_BAR = 60;
const NARROWEST_GAP = 8;
/** Up to three words, and no figure. */
const COMMAND = /^[^\s\d]{1,15}(?: [^\s\d]{1,15}){0,2}$/;

/** The role that markup gives the element, or '' for none. */
export function declaredRoleOf(element: Element): string {
  const role = element
    .getAttribute('role')
    ?.match(/[a-z]+(?:-[a-z]+)?/i)?.[0]
    .toLowerCase();
  const native = nativeRoleOf(element);
  if (!role || role.startsWith('doc-')) return native;
  if (role === 'none' || role === 'presentation')
    return CONTROL_ROLES.has(native) && !isLikeness(element) ? native : '';
  return CONTROL_ROLES.has(native) && !CONTROL_ROLES.has(role) ? native : role.slice(0, 20);
}

/** It only draws the button that it is in. */
const isLikeness = (element: Element) => matches(element, '[role=button] > button[role=presentation]');

/** As `declaredRoleOf`, worked out once. */
export function markupRoleOf(cached: CachedElement): string {
  cached.role ??= declaredRoleOf(cached.element);
  return cached.role;
}

function nativeRoleOf(element: Element): string {
  const tag = element.localName;
  if (tag === 'a' || tag === 'area') return element.hasAttribute('href') ? 'link' : '';
  if (tag === 'input') {
    return element.hasAttribute('list')
      ? 'combobox'
      : (INPUT_ROLES.get((element as HTMLInputElement).type) ?? 'textbox');
  }
  if (tag === 'select')
    return matches(element, '[multiple], [size]:not([size="1"], [size="0"])') ? 'listbox' : 'combobox';
  return isEditingHost(element) ? 'textbox' : (TAG_ROLES.get(tag) ?? '');
}

export function isEditingHost(element: Element): boolean {
  if (element.localName === 'body' && document.designMode === 'on') return true;
  if (!element.hasAttribute('contenteditable')) return false;
  return (element as HTMLElement).isContentEditable && !element.parentElement?.isContentEditable;
}

export const isControlRole = (role: string) => CONTROL_ROLES.has(role);

/** The role of something that a person can operate, declared or not; null for anything else. */
export function controlRoleOf(cached: CachedElement): string | null {
  if (cached.controlRole === undefined) cached.controlRole = findControlRole(cached);
  return cached.controlRole;
}

function findControlRole(cached: CachedElement): string | null {
  const { element, tag } = cached;
  const role = markupRoleOf(cached);
  if (CONTROL_ROLES.has(role)) return role;
  if (tag === 'label' && fieldOf(element) !== element) {
    return standsInForField(element, cached.cache) ? declaredRoleOf(fieldOf(element)) : null;
  }
  if (tag === 'body' || tag === 'html' || (tag === 'button' && isLikeness(element))) return null;
  if (tag === 'path' && !role && isWire(cached)) return 'wire';
  const cursor = ownCursorOf(cached);
  const isMarked = matches(element, MARKED);
  if (role === 'gridcell' && !element.querySelector(INNER_CONTROLS)) return role;
  if (cached.cursor === 'cell' && isInnermostCell(cached) && !element.querySelector(INNER_CONTROLS)) return 'gridcell';
  if (cursor === 'pointer' && !isMarked && cached.cache.once(isBarOfNeighbours, cached)) return null;
  // A list lends the pointer to its items, and a toolbar to its buttons.
  if (cursor === 'pointer' && !role && element.childElementCount > 1 && matches(element, TOOLBARS)) return null;
  if (cursor === 'pointer' && !isMarked && role === 'list' && element.childElementCount > 1) return null;
  const isNeighbour =
    cached.cursor === 'pointer' && cached.parent !== undefined && cached.cache.once(isBarOfNeighbours, cached.parent);
  if (
    cursor === 'pointer' ||
    isNeighbour ||
    isCrossOfChip(cached) ||
    (isMarked && isMarkedClickable(cached)) ||
    ((isBareIcon(cached) || isStyledIcon(cached) || isPictureTile(cached)) && !nearest(element, DRAWN_STATES)) ||
    isBlankThatLightsUp(cached)
  ) {
    if (isBareThumb(element)) return 'slider';
    // Its label stands for the box already.
    if (matches(element, 'label > input + *') && tickBoxBehind(element)) return null;
    return role === '' || role === 'img' ? 'button' : role;
  }
  if (role === 'listitem' && isFloatingChoice(element, cached.cache)) return 'option';
  const isDraggable =
    GRAB_CURSORS.has(cursor) ||
    cursor.endsWith('-resize') ||
    (isMarked && element.getAttribute('draggable') === 'true');
  if (!isDraggable) return null;
  return isBareThumb(element) ? 'slider' : role || 'draggable';
}

const isInnermostCell = ({ element, tag }: CachedElement) =>
  tag === 'td' || (tag === 'div' && !element.querySelector('div, table') && !element.parentElement?.closest('td'));

/** It shares the pointer with the words beside it, and does something else. */
export function isCrossOfChip({ element, cursor, parent }: CachedElement): boolean {
  if (cursor !== 'pointer' || !parent || element.childElementCount > 1 || markupRoleOf(parent)) return false;
  const isCross = element.firstElementChild === null && CROSS.test(element.textContent.trim());
  if (!isCross && (!matches(element, CLOSERS) || element.textContent.trim())) return false;
  return ownCursorOf(parent) === 'pointer' && /[\p{L}\p{N}]/u.test(parent.element.textContent);
}

/** A free slot of a timetable, or a shape in a drawing. */
const isBlankThatLightsUp = (cached: CachedElement) =>
  /^(?:td|rect|circle|ellipse|polygon)$/.test(cached.tag) &&
  !cached.element.firstChild &&
  matchesOnHover(cached, 'lighting');

/** A box that shows the pointer for a few like things that stand apart in it, each with its own word or icon. */
function isBarOfNeighbours(bar: CachedElement): boolean {
  const { element, box } = bar;
  if (element.childElementCount < 2 || element.childElementCount > MOST_NEIGHBOURS || box.height > TALLEST_BAR)
    return false;
  if (ownCursorOf(bar) !== 'pointer' || markupRoleOf(bar) || bar.tag === 'label' || matches(element, `a, ${MARKED}`))
    return false;
  const parts = bar.contents.filter((part) => 'tag' in part);
  const texts = parts.map((part) => part.element.textContent.trim());
  if (texts.join('').replace(/\s/g, '') !== element.textContent.replace(/\s/g, '')) return false;
  if (!texts.every((text) => text === '') && !texts.every((text) => COMMAND.test(text))) return false;
  return parts.every((part, index) => {
    const before = parts[index - 1];
    if (part.box.width === 0 || !before) return part.box.width > 0;
    const gap = Math.max(part.box.left - before.box.right, before.box.left - part.box.right);
    return (
      part.tag === before.tag &&
      gap >= 0 &&
      gap + 2 * Number.parseFloat(part.style.all.paddingLeft) >= (texts[0] ? NARROWEST_GAP : 0)
    );
  });
}

export function roleOf(element: Element, cache = new DomCache()): string {
  const cached = cache.at(element);
  return controlRoleOf(cached) ?? (markupRoleOf(cached) || (isScrollArea(cached) ? 'scrollable' : 'text'));
}

// A content script cannot see listeners, so it goes by what tells a person that something can be clicked.
function isMarkedClickable({ element, style, parent }: CachedElement): boolean {
  if (matches(element, '[onclick], [ondblclick], [onmousedown], td[data-day]:not(:has(*))')) return true;
  if (matches(element, 'li[aria-haspopup]:not([aria-haspopup=false])') && !element.querySelector(INNER_CONTROLS))
    return true;
  // A free slot of a calendar.
  if (matches(element, '[data-date], [data-time]') && !element.textContent.trim()) return true;
  // A row of a file list is picked, and so its text cannot be selected.
  const isPicked =
    element.hasAttribute('aria-selected') ||
    (matches(element, 'li[title]') && [style, parent?.style].some((each) => each?.all.userSelect === 'none'));
  if (isPicked && !element.querySelector('[role=gridcell], a[href], button')) return true;
  if (matches(element, 'a:is(.btn, .button), [data-toggle=modal], [data-bs-toggle=modal]'))
    return !element.querySelector(INNER_CONTROLS);
  if (element.childElementCount > 1 || matches(element, 'table, [role=dialog] > [tabindex]:has(button)')) return false;
  if (element.getAttribute('tabindex') === '0') return style.all.overflowY === 'visible';
  return BUTTON_CLASS.test(element.getAttribute('class') ?? '');
}

/** The cursor is inherited, so it counts only for the outermost element that has it, and for the items of a list. */
function ownCursorOf({ cursor, tag, parent }: CachedElement): string {
  return cursor !== 'auto' && tag !== 'li' && parent?.cursor === cursor ? 'auto' : cursor;
}

/** An item of a plain list that floats over the page, as a home-made dropdown does. */
function isFloatingChoice(item: Element, cache: DomCache): boolean {
  const list = item.parentElement;
  if (!list || item.childElementCount > 1 || matches(item, '[class*=divider], [class*=separator]')) return false;
  const wrapper = list.parentElement;
  const isFloating = cache.at(list).floats || (wrapper?.childElementCount === 1 && cache.at(wrapper).floats);
  // A separator, a branch of a tree and a calendar are no choices.
  return isFloating && !matches(item, '[aria-hidden=true]') && !item.querySelector('li, table');
}
