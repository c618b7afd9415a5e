// A control that shows only under the pointer needs a step that points first.
import type { Target } from '../../protocol/intent';
import { matches } from '../dom/members';
import { ROWS } from '../dom/rows';
import { closest, contains, descendantsOf, parentOf } from '../dom/tree';
import { isVisible } from '../dom/visibility';
import { controlAround, controlOrText, describeTarget, isShortText } from './targets';

/** Remembers what the pointer has passed over since the last click. */
export class Hovers {
  private passed = new WeakSet<Element>();
  private lastClicked: Element | undefined;

  over(element: Element): void {
    this.passed.add(element);
  }

  clicked(element: Element): void {
    [this.passed, this.lastClicked] = [new WeakSet(), element];
  }

  /** What to point at in order to bring the control out, if it does not show by itself. */
  openerOf(control: Element): Target | undefined {
    const item = this.menuItemOf(control);
    if (item) return describeTarget(item);
    const title = titleOfRowWithActions(control);
    // The row has more words now than it will have before it is pointed at.
    return title && { ...describeTarget(title), inRow: false };
  }

  /** A menu that floats beside an item opens under the pointer, unless that item was just clicked. */
  private menuItemOf(control: Element): Element | undefined {
    const menu = closest(control, (box) => box !== control && getComputedStyle(box).position === 'absolute');
    const item = menu && parentOf(menu);
    const first = menu?.previousElementSibling ? item?.firstElementChild : undefined;
    if (!item || !first || item === document.body) return undefined;
    const wasPassed = [item, first, ...descendantsOf(first)].some((part) => this.passed.has(part));
    const wasClicked = this.lastClicked !== undefined && contains(item, this.lastClicked);
    const opener = controlOrText(first);
    return wasPassed && !wasClicked && !matches(opener, 'input, select, textarea') ? opener : undefined;
  }
}

const isShown = (element: Element): boolean => isVisible(element) && element.getBoundingClientRect().right > 0;

/** The next row has the same control, but out of sight. */
function titleOfRowWithActions(control: Element): Element | undefined {
  const row = closest(control, ROWS);
  const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
  const isTwin = (other: Element) =>
    other.localName === control.localName &&
    other.getAttribute('class') === control.getAttribute('class') &&
    other.textContent.trim() === control.textContent.trim();
  const twins = neighbour ? descendantsOf(neighbour).filter(isTwin).toArray() : [];
  if (!row || twins.length === 0 || twins.some(isShown)) return undefined;
  const isSeenText = (part: Element) => isShortText(part) && part.getBoundingClientRect().width > 1;
  const title = descendantsOf(row).find((part) => isSeenText(part) && !contains(control, part));
  return title && (controlAround(title) ?? title);
}
