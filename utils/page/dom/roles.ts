// Roles follow https://www.w3.org/TR/html-aam-1.0/, but for controls that the markup does not declare.
import { boxAround, Glance, styleOf } from './glance';
import { isBareIcon } from './icons';
import { fieldOf, standsInForField } from './labels';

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
    iframe: 'iframe',
    img: 'img',
    li: 'listitem',
    main: 'main',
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
const GRAB_CURSORS = words('grab move all-scroll');
const MARKED = '[onclick], [tabindex], [draggable], [class*=btn i], [class*=button i]';

/** The role that markup gives the element, or '' for none. */
export function declaredRoleOf(element: Element): string {
  const role = element
    .getAttribute('role')
    ?.match(/[a-z]+(?:-[a-z]+)?/i)?.[0]
    .toLowerCase();
  const native = nativeRoleOf(element);
  if (!role || role.startsWith('doc-')) return native;
  if (role === 'none' || role === 'presentation') return CONTROL_ROLES.has(native) ? native : '';
  return CONTROL_ROLES.has(native) && !CONTROL_ROLES.has(role) ? native : role.slice(0, 20);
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
    return element.matches('[multiple], [size]:not([size="1"], [size="0"])') ? 'listbox' : 'combobox';
  if (isEditingHost(element)) return 'textbox';
  return TAG_ROLES.get(tag) ?? (/^h[1-6]$/.test(tag) ? 'heading' : '');
}

export function isEditingHost(element: Element): boolean {
  if (element.localName === 'body' && document.designMode === 'on') return true;
  if (!element.hasAttribute('contenteditable')) return false;
  return (element as HTMLElement).isContentEditable && !element.parentElement?.isContentEditable;
}

export const isControlRole = (role: string) => CONTROL_ROLES.has(role);

/** The role of something that a person can operate, declared or not; undefined for anything else. */
export function controlRoleOf(element: Element, glance = new Glance()): string | undefined {
  const role = glance.once(declaredRoleOf, element);
  if (CONTROL_ROLES.has(role)) return role;
  const tag = element.localName;
  if (tag === 'label' && fieldOf(element) !== element) {
    return standsInForField(element, glance) ? declaredRoleOf(fieldOf(element)) : undefined;
  }
  if (tag === 'body' || tag === 'html') return undefined;
  const cursor = ownCursorOf(element, glance);
  const isMarked = element.matches(MARKED);
  if (cursor === 'pointer' || (isMarked && isMarkedClickable(element, glance)) || isBareIcon(element, glance)) {
    return role === '' || role === 'img' ? 'button' : role;
  }
  if (role === 'listitem' && isFloatingChoice(element, glance)) return 'option';
  const isDraggable = GRAB_CURSORS.has(cursor) || (isMarked && element.getAttribute('draggable') === 'true');
  return isDraggable ? role || 'draggable' : undefined;
}

export function roleOf(element: Element, glance = new Glance()): string {
  return controlRoleOf(element, glance) ?? (declaredRoleOf(element) || 'text');
}

// A content script cannot see listeners, so it goes by what tells a person that something can be clicked.
function isMarkedClickable(element: Element, glance: Glance): boolean {
  if (element.hasAttribute('onclick')) return true;
  if (element.childElementCount > 1) return false;
  if (element.getAttribute('tabindex') === '0') return styleOf(element, glance).all.overflowY === 'visible';
  return BUTTON_CLASS.test(element.getAttribute('class') ?? '');
}

/** The cursor is inherited, so it counts only for the outermost element that has it, and for the items of a list. */
function ownCursorOf(element: Element, glance: Glance): string {
  const { cursor } = styleOf(element, glance);
  const parent = cursor !== 'auto' && element.localName !== 'li' && boxAround(element, glance);
  return parent && styleOf(parent, glance).cursor === cursor ? 'auto' : cursor;
}

/** An item of a plain list that floats over the page, as a home-made dropdown does. */
function isFloatingChoice(item: Element, glance: Glance): boolean {
  const list = item.parentElement;
  if (!list || item.childElementCount > 1) return false;
  const wrapper = list.parentElement;
  return floats(list, glance) || (wrapper?.childElementCount === 1 && floats(wrapper, glance));
}

const floats = (element: Element, glance: Glance) => /absolute|fixed/.test(styleOf(element, glance).position);
