// Roles follow https://www.w3.org/TR/html-aam-1.0/, but for controls that the markup does not declare.
import { Glance, styleOf } from './glance';
import { isBareIcon } from './icons';
import { fieldOf, standsInForField } from './labels';
import { parentOf } from './tree';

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
const GRAB_CURSOR = /^(?:grab|move|all-scroll)$/;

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
  const role = declaredRoleOf(element);
  if (CONTROL_ROLES.has(role)) return role;
  if (element.localName === 'label' && fieldOf(element) !== element) {
    return standsInForField(element, glance) ? declaredRoleOf(fieldOf(element)) : undefined;
  }
  if (element.localName === 'body' || element.localName === 'html') return undefined;
  if (looksClickable(element, glance)) return role === '' || role === 'img' ? 'button' : role;
  if (role === 'listitem' && isFloatingChoice(element, glance)) return 'option';
  if (element.getAttribute('draggable') === 'true' || startsCursor(element, GRAB_CURSOR, glance)) {
    return role || 'draggable';
  }
  return undefined;
}

export function roleOf(element: Element, glance = new Glance()): string {
  return controlRoleOf(element, glance) ?? (declaredRoleOf(element) || 'text');
}

// A content script cannot see listeners, so it goes by what tells a person that something can be clicked.
function looksClickable(element: Element, glance: Glance): boolean {
  if (element.hasAttribute('onclick') || startsCursor(element, /^pointer$/, glance)) return true;
  const isLeaf = element.childElementCount <= 1;
  if (isLeaf && element.getAttribute('tabindex') === '0' && styleOf(element, glance).overflowY === 'visible')
    return true;
  return (isLeaf && BUTTON_CLASS.test(element.getAttribute('class') ?? '')) || isBareIcon(element);
}

/** The cursor is inherited, so only the outermost element that has it counts. */
function startsCursor(element: Element, cursor: RegExp, glance: Glance): boolean {
  if (!cursor.test(styleOf(element, glance).cursor)) return false;
  const parent = parentOf(element);
  if (!parent || !cursor.test(styleOf(parent, glance).cursor)) return true;
  return element.localName === 'li';
}

/** An item of a plain list that floats over the page, as a home-made dropdown does. */
function isFloatingChoice(item: Element, glance: Glance): boolean {
  const list = item.parentElement;
  if (!list || item.childElementCount > 1) return false;
  return [list, list.parentElement].some((box) => {
    return box?.childElementCount && (box === list || box.childElementCount === 1) && floats(box, glance);
  });
}

const floats = (element: Element, glance: Glance) => /absolute|fixed/.test(styleOf(element, glance).position);
