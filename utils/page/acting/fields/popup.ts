import { DomCache } from '../../dom/dom-cache';
import { matches } from '../../dom/members';
import { nameOf } from '../../dom/names';
import { CROSS, declaredRoleOf } from '../../dom/roles';
import { dialogOf } from '../../dom/rows';
import { textOf } from '../../dom/text';
import { closest, contains, descendantsOf, isText, referencedBy } from '../../dom/tree';
import { isVisible } from '../../dom/visibility';
import type { ActionContext } from '../action-context';
import { findSpot } from '../aim';
import { isOperable } from '../facts/controls';
import { stroke } from '../input/keyboard';
import type { Choice } from '../values/choices';
import { chordOf } from '../values/keys';

const OPTION_ROLES = /^(?:option|treeitem|menuitem.*)$/;
const OK = /^(?:ok|done|确定|確定)$/i;
const MOST_CHOICES = 2000;

/** What a control opens. Pages mount it anywhere, so it is known by having appeared since this object was made. */
export class Popup {
  private readonly shownBefore: Set<Element>;

  constructor(private readonly control: Element) {
    const [cache, isOpen] = [new DomCache(), isExpanded(control)];
    const isOpaque = (element: Element) => element.checkVisibility({ opacityProperty: true });
    const shown = isOwnList(control) ? [] : shownElements();
    const seen = shown.filter((element) => isOpaque(element) || isVisible(element, cache));
    this.shownBefore = new Set(seen.filter((element) => !(isOpen && floatsOver(element, control))));
  }

  /** Everything that has appeared, in reading order. */
  parts(): Element[] {
    const cache = new DomCache();
    const root = isOwnList(this.control) ? this.control : document.body;
    return shownElements(root).filter((element) => !this.shownBefore.has(element) && isVisible(element, cache));
  }

  hasShrunk(): boolean {
    return this.shownBefore.values().some((element) => !element.checkVisibility());
  }

  /** The options that the markup declares, or else the items of text that have appeared. */
  choices(): Choice<Element>[] {
    const cache = new DomCache();
    const owned = ['aria-controls', 'aria-owns'].flatMap((attribute) => referencedBy(this.control, attribute));
    const isOption = (element: Element) => OPTION_ROLES.test(declaredRoleOf(element)) && isVisible(element, cache);
    const parts = this.parts();
    const declared = [owned.flatMap((list) => shownElements(list)), parts].map((elements) => elements.filter(isOption));
    const items = declared.find((options) => options.length > 0) ?? this.itemsIn(parts);
    return items.slice(0, MOST_CHOICES).map((item) => ({
      item,
      label: textOf(item, 200, cache) || nameOf(item, cache),
      value: item.getAttribute('data-value') ?? item.getAttribute('value') ?? undefined,
    }));
  }

  okButton(): Element | undefined {
    const isOk = (part: Element) => declaredRoleOf(part) === 'button' && OK.test(nameOf(part));
    return this.parts().find((part) => isOk(part) && floatsOver(part, this.control));
  }

  /** Closes it if it still lies over the page, as a list that takes several choices does. */
  async close(context: ActionContext): Promise<void> {
    // Escape with nothing open would close the dialog around the control.
    const isOpen = () => {
      const floating = this.itemsIn(this.parts()).filter((item) => floatsOver(item, this.control));
      return this.control.ariaExpanded !== 'false' && floating.length > (isExpanded(this.control) ? 0 : 1);
    };
    const escapeKey = () => context.play(() => stroke(chordOf('Escape')));
    const click = async () => {
      const spot = this.control.ariaExpanded === 'true' && findSpot(this.control);
      if (spot) await context.play(() => context.pointer.click(spot));
    };
    // A list may let Escape through to its dialog, which would close and lose what was filled in.
    for (const way of dialogOf(this.control) ? [click, escapeKey] : [escapeKey, click]) if (isOpen()) await way();
  }

  private itemsIn(parts: Element[]): Element[] {
    const appeared = new Set(parts);
    const hasOwnText = (element: Element) => [...element.childNodes].some((node) => isText(node) && node.data.trim());
    const isAnnouncement = (element: Element) =>
      closest(element, '[aria-live], [role=status], [role=alert], [role=tooltip]');
    // The cross that empties a field appears with its first letter.
    const isSign = (element: Element) => CROSS.test(element.textContent.trim());
    const texts = parts.filter(
      (part) => hasOwnText(part) && !contains(part, this.control) && !isAnnouncement(part) && !isSign(part),
    );
    // An item may be in pieces, such as a name with the typed letters in bold.
    const items = texts.map((text) => closest(text, (box) => appeared.has(box) && box.localName === 'li') ?? text);
    return [...new Set(items)].filter((item) => !items.includes(item.parentElement as Element));
  }
}

/** Whether the element is in a layer above the control's own. */
export function floatsOver(element: Element, control: Element): boolean {
  const layer = closest(element, (box) => /absolute|fixed/.test(getComputedStyle(box).position));
  return layer !== undefined && !contains(layer, control);
}

/** It holds its options, and opens nothing. */
export const isOwnList = (control: Element): boolean => matches(control, '[role=listbox]:not([aria-haspopup=true])');

export const isExpanded = (control: Element): boolean =>
  matches(control, '[aria-expanded=true], [aria-expanded=true] > input');

function shownElements(root: Element = document.body): Element[] {
  return descendantsOf(root)
    .filter((element) => element.checkVisibility({ visibilityProperty: true }) && isOperable(element))
    .toArray();
}
