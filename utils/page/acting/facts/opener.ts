// A row's menu and its dialogs are often drawn at the end of the page, where nothing says which record they are for.
import { overlaps } from '../../dom/boxes';
import { surroundingsOf } from '../../dom/describe';
import { DomCache } from '../../dom/dom-cache';
import { matches, nearest } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { isSiteNavigation } from '../../dom/regions';
import { DIALOGS, dialogOf, rowOf } from '../../dom/rows';
import { searchIn } from '../../dom/searches';
import { closest, contains } from '../../dom/tree';

const PANES = 'aside, [role=complementary], [class*=drawer i], [class*=offcanvas i]';
const POPUPS = `${DIALOGS}, [role=menu], [role=listbox], [role=tooltip], [popover], [class*=menu i], [class*=dropdown i], [class*=popover i], body > nav, ${PANES}`;

interface Opener {
  row: Element;
  text: string;
  /** The popups that were there before, and so are not the row's. */
  standing: Set<Element>;
  fieldCount: number;
  nextRow: Element | null;
  /** It is a tree's item, and nothing has been pressed since. */
  isJustPicked: boolean;
  wasRightClicked: boolean;
}

let opener: Opener | undefined;

/** Call it before a control is pressed or hovered over. */
export function noteOpener(control: Element, isRightClick: boolean): void {
  const cache = new DomCache();
  const isInMenu = closest(control, '[role=menu]') || isSiteNavigation(cache.at(control));
  // The rows around a tree's item are its branch.
  const isItem =
    matches(control, '[role=treeitem]:not(:has([role=treeitem]))') || (isRightClick && !rowOf(control, cache));
  const item = isItem ? control : undefined;
  // A list of records may call itself a menu, but nobody right-clicks a menu's entry.
  const row = isInMenu && !isRightClick ? undefined : (item ?? rowOf(control, cache));
  const staysWith = (earlier: Opener) => !row || row === earlier.row || isInEditorBelow(control, earlier);
  if (opener && staysWith(opener) && openedFrom(control, cache) !== undefined) {
    opener.isJustPicked = false;
    return;
  }
  opener = row && {
    row,
    // A calendar's row is a whole week.
    text:
      item || nearest(control.parentElement, 'td[data-date]') ? nameOf(control, cache) : surroundingsOf(control, cache),
    standing: shownPopups(),
    fieldCount: countFields(row),
    nextRow: row.nextElementSibling,
    isJustPicked: item !== undefined,
    wasRightClicked: isRightClick,
  };
  for (const type of ['pointerdown', 'click']) addEventListener(type, forgetOnUserInput, true);
}

/** The text of the row whose control opened the menu, dialog or editor that `control` is in, or that was picked for it. */
export function openedFrom(control: Element, cache: DomCache): string | undefined {
  if (!opener?.row.checkVisibility()) return undefined;
  if (contains(opener.row, control)) return countFields(opener.row) > opener.fieldCount ? opener.text : undefined;
  if (isInEditorBelow(control, opener)) return opener.text;
  if (opener.isJustPicked && opener.row.ariaSelected === 'true' && isTool(control, cache)) return opener.text;
  const floats = (box: Element) => cache.at(box).floats;
  // A context menu needs no name: it opens at the pointer.
  const rowBox = cache.at(opener.row).box;
  const isAtRow = (box: Element) => floats(box) && overlaps(cache.at(box).box, rowBox);
  const popup =
    dialogOf(control, cache) ?? closest(control, POPUPS) ?? (opener.wasRightClicked && closest(control, isAtRow));
  const isOfRow = popup && !opener.standing.has(popup) && !contains(popup, opener.row) && closest(popup, floats);
  return isOfRow ? opener.text : undefined;
}

/** A row with fields that has opened under the record, as for a reply. */
function isInEditorBelow(
  control: Element,
  { row: { nextElementSibling: below }, nextRow, fieldCount }: Opener,
): boolean {
  return (
    below !== null &&
    below !== nextRow &&
    below.nextElementSibling === nextRow &&
    contains(below, control) &&
    countFields(below) > fieldCount
  );
}

const isTool = (control: Element, cache: DomCache): boolean =>
  !rowOf(control, cache) && !closest(control, 'body > header, nav, [role=banner]');

const countFields = (row: Element): number => row.querySelectorAll('input:not([type=hidden]), textarea').length;

export const hasOpenerGone = (): boolean => opener?.row.isConnected === false;

const shownPopups = () =>
  new Set(
    searchIn(document, POPUPS).filter(
      (popup) => popup.checkVisibility({ visibilityProperty: true }) && !isParked(popup),
    ),
  );

/** A context menu may wait far above or beside the page. */
function isParked(popup: Element): boolean {
  const { right, bottom } = popup.getBoundingClientRect();
  return right + scrollX < 0 || bottom + scrollY < 0;
}

/** The user may open the same menu for another row. */
function forgetOnUserInput({ isTrusted, target }: Event): void {
  if (isTrusted && !(target instanceof Element && dialogOf(target))) opener = undefined;
}
