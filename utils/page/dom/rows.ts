// The row, card or dialog that tells one "Delete" from the next.
import { boxAround, contentsOf, Glance, styleOf } from './glance';
import { closest, isElement, isText } from './tree';

export const DIALOGS = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]';
const DIALOG_NAME = /modal|dialog|overlay|popup|lightbox|confirm/i;
const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]';
export const CELLS = 'td, th, [role=cell], [role=gridcell]';
const BUTTONS = 'button, [role=button], [role=menu]';
const MOST_LEVELS = 10;
const MOST_PIECES = 30;

export const dialogOf = (element: Element, glance = new Glance()) => closest(element, (box) => isDialog(box, glance));

/** Declared as one, or a pinned box that calls itself one. */
export function isDialog(element: Element, glance: Glance): boolean {
  if (element.matches(DIALOGS)) return true;
  if (styleOf(element, glance).position !== 'fixed') return false;
  return (
    DIALOG_NAME.test(`${element.getAttribute('class')} ${element.getAttribute('id')}`) &&
    !element.querySelector(DIALOGS)
  );
}

/** The nearest box around a control that is one of a series and says something besides the control's own words. */
export function rowOf(control: Element, glance = new Glance()): Element | undefined {
  const own = glance.once(piecesOf, control).all;
  let box = boxAround(control, glance);
  for (let level = 0; box && box !== document.body && level < MOST_LEVELS; level++, box = boxAround(box, glance)) {
    if (box.matches(CELLS)) continue;
    if (glance.once(isDialog, box)) return undefined;
    const saysMore = glance.once(piecesOf, box).plain.some((piece) => !own.includes(piece));
    if (saysMore && (box.matches(ROWS) || hasLookAlikeBeside(box, control, glance))) return box;
  }
  return undefined;
}

function hasLookAlikeBeside(box: Element, control: Element, glance: Glance): boolean {
  const [word] = glance.once(piecesOf, control).all;
  return [box.previousElementSibling, box.nextElementSibling].some((sibling) => {
    if (sibling?.localName !== box.localName) return false;
    if (word !== undefined) return glance.once(piecesOf, sibling).all.includes(word);
    return glance
      .once(piecesOf, sibling)
      .elements.some((other) => other.localName === control.localName && shapeOf(other) === shapeOf(control));
  });
}

// Fields of one form differ in their names; those of a list's rows differ at most in a number.
const shapeOf = (element: Element) =>
  `${element.getAttribute('type')} ${element.getAttribute('name')?.replace(/\d+/g, '')}`;

interface Pieces {
  /** The first texts in an element, seen or not. They are for comparing, and never leave the page. */
  all: string[];
  /** Those outside buttons, whose words change with their state. */
  plain: string[];
  elements: Element[];
}

export function piecesOf(root: Element, glance: Glance): Pieces {
  const pieces: Pieces = { all: [], plain: [], elements: [] };
  let visits = MOST_PIECES * 10;
  function collect(element: Element, inButton: boolean): void {
    if (/^(?:script|style|textarea|select)$/.test(element.localName) || element.hasAttribute('contenteditable')) return;
    for (const child of contentsOf(element, glance)) {
      if (pieces.all.length >= MOST_PIECES || visits-- <= 0) return;
      if (isElement(child)) {
        pieces.elements.push(child);
        collect(child, inButton || child.matches(BUTTONS));
      }
      const text = isText(child) && child.data.trim();
      if (text) pieces.all.push(text);
      if (text && !inButton) pieces.plain.push(text);
    }
  }
  collect(root, false);
  return pieces;
}
