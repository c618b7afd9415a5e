import type { Target } from '../../protocol/intent';
import type { HeldKey } from '../../protocol/page-acting';
import type { Sighting } from '../../protocol/teaching';
import { matches } from '../dom/members';
import { checkedOf } from '../dom/state';
import { contains, focusedElement, shadowRootOf } from '../dom/tree';
import { isTextField, PICKERS } from './fields';
import { Hovers } from './hovers';
import { Reaction } from './reaction';
import { controlAround, controlOrText, describeTarget, elementUnder, isShortText } from './targets';

export const NATIVE_TOGGLES = 'input:is([type=checkbox], [type=radio])';
const [MAIN_BUTTON, MIDDLE_BUTTON] = [0, 1];
/** In pixels. A hand moves a little during a click. */
const SHORTEST_DRAG = 10;
/** A click that follows a key or a release this soon was made by it. */
const SAME_GESTURE_MS = 500;
/** A page may wait for a second click, or for its server, before it shows anything. */
const SLOWEST_REACTION_MS = 600;

interface Press {
  element: Element;
  /** Named before the page could react, since a menu is often gone by the time the button is up. */
  sighting: Extract<Sighting, { kind: 'click' | 'choose' }>;
  /** The control that shows this one while the pointer is on it. */
  opener?: Target;
  x: number;
  y: number;
  /** For plain text, whose click counts only if the page reacts. */
  reaction?: Reaction;
}

/** A tick is kept as the state that it leads to, since next time the box may be in that state already. */
export function activationOf(control: Element): Press['sighting'] {
  const [target, checked] = [describeTarget(control), checkedOf(control)];
  if (checked === undefined || matches(control, '[role^=menuitem], [role=option]')) return { kind: 'click', target };
  return { kind: 'choose', target, value: String(checked !== true || matches(control, '[role=radio]')) };
}

/** Tells clicks, drags and the hover that opens a menu. */
export class Pointer {
  private press: Press | undefined;
  private lastClicked: Press | undefined;
  /** To the last click on plain text. */
  private awaited: Reaction | undefined;
  private lastGestureAt = Number.NEGATIVE_INFINITY;
  private readonly hovers = new Hovers();

  constructor(private readonly report: (sighting: Sighting) => void) {}

  over({ target }: PointerEvent): void {
    if (target instanceof Element) this.hovers.over(target);
  }

  noteKey({ timeStamp }: KeyboardEvent): void {
    this.lastGestureAt = timeStamp;
  }

  /** What the page does from here on is no answer to the last click. */
  end(): void {
    this.awaited?.end();
  }

  /** Returns the control that was pressed. */
  down(event: PointerEvent): Element | undefined {
    const hit = elementUnder(event);
    const control = hit && controlAround(hit.closest('select') ?? hit);
    const element = control ?? (hit && isShortText(hit) ? hit : undefined);
    this.press = undefined;
    if (!element || matches(element, `${PICKERS}, ${NATIVE_TOGGLES}, :disabled`)) return control;
    this.press = {
      element,
      sighting: activationOf(element),
      opener: control && this.hovers.openerOf(control),
      x: event.clientX,
      y: event.clientY,
      reaction: control ? undefined : new Reaction(),
    };
    return control;
  }

  up(event: MouseEvent): void {
    const { press } = this;
    this.lastGestureAt = event.timeStamp;
    if (!press || ![MAIN_BUTTON, MIDDLE_BUTTON].includes(event.button)) return;
    this.press = undefined;
    const [dx, dy] = [Math.round(event.clientX - press.x), Math.round(event.clientY - press.y)];
    const under = elementUnder(event);
    const isOnIt = under !== undefined && contains(press.element, under);
    const isClick =
      Math.hypot(dx, dy) < SHORTEST_DRAG ||
      (isOnIt && matches(press.element, 'a[href], button') && event.type !== 'drop');
    this.awaited = press.reaction;
    if (!isClick) this.reportDrag(press, isOnIt ? undefined : under, dx, dy);
    else if (press.reaction) press.reaction.within(SLOWEST_REACTION_MS, () => this.reportClick(press, event));
    else this.reportClick(press, event);
  }

  /** A native tick box gets a click however it is set. A screen reader or an access key sends nothing but a click. */
  click(event: MouseEvent): void {
    const [outermost] = event.composedPath();
    const origin = outermost instanceof Element && shadowRootOf(outermost) ? focusedElement() : outermost;
    const followsGesture = event.timeStamp - this.lastGestureAt < SAME_GESTURE_MS;
    const control = origin instanceof Element ? controlAround(origin) : undefined;
    if (!control) return;
    if (control === origin && matches(control, NATIVE_TOGGLES)) {
      const [target, hold] = [describeTarget(control), heldKeyOf(event)];
      this.report(
        hold ? { kind: 'click', target, hold } : { kind: 'choose', target, value: String(checkedOf(control)) },
      );
    } else if (!followsGesture && event.detail === 0 && !matches(control, `${PICKERS}, ${NATIVE_TOGGLES}`)) {
      this.report(activationOf(control));
    }
  }

  doubleClick(event: MouseEvent): void {
    const hit = elementUnder(event);
    const { element, sighting } = this.lastClicked ?? {};
    if (!element || !sighting || isTextField(element) || (element.isConnected && hit && !contains(element, hit)))
      return;
    // Two quick presses of a button, such as "+", are meant as two.
    if (sighting.kind === 'click' && !matches(element, 'button')) this.report({ ...sighting, how: 'double' });
  }

  /** The browser's own menu is nothing that a routine can use. */
  contextMenu(event: MouseEvent): void {
    const target = this.press?.sighting.target;
    this.press = undefined;
    setTimeout(() => target && event.defaultPrevented && this.report({ kind: 'click', target, how: 'right' }));
  }

  private reportClick(press: Press, event: MouseEvent): void {
    const { sighting, opener } = press;
    const hold = heldKeyOf(event);
    if (opener) this.report({ kind: 'click', target: opener, how: 'hover' });
    // With a key held, a tick may stand for a range of them.
    this.report(hold ? { kind: 'click', target: sighting.target, hold } : sighting);
    this.lastClicked = press;
    this.hovers.clicked(press.element);
  }

  private reportDrag({ element, sighting, reaction }: Press, under: Element | undefined, dx: number, dy: number) {
    const selectsText = isTextField(element) || reaction !== undefined;
    reaction?.end();
    if (selectsText) return;
    const onto = under && controlOrText(under);
    this.report({ kind: 'drag', from: sighting.target, to: onto && describeTarget(onto), dx, dy });
  }
}

function heldKeyOf(event: MouseEvent): HeldKey | undefined {
  if (event.ctrlKey || event.metaKey || event.button === MIDDLE_BUTTON) return 'Control';
  return event.shiftKey ? 'Shift' : event.altKey ? 'Alt' : undefined;
}
