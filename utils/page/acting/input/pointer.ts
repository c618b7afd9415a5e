// The events of a mouse, in the order of https://www.w3.org/TR/pointerevents3/#mapping-for-devices-that-support-hover

import type { HeldKey, Point } from '../../../protocol/page-acting';
import { SYNTHETIC_POINTER } from '../../../protocol/probe-marks';
import { ancestorsOf } from '../../dom/tree';
import { chordOf, MODIFIERS } from '../values/keys';
import { fire, focusTakerOf, forgetLeftField, moveFocus } from './focus';
import { HoverStyles } from './hover-styles';
import { IS_MAC, keyEvent, keyTarget } from './keyboard';

/** A point of the viewport and the element that is drawn there. */
export interface Spot extends Point {
  element: Element;
}

export const LEFT = 0;
export const RIGHT = 2;

/** The one mouse of a document. It remembers what it is over, so that it can leave. */
export class Pointer {
  readonly hoverStyles = new HoverStyles();
  private path: Element[] = [];
  private point: Point = { x: 0, y: 0 };
  private buttons = 0;
  private modifiers: EventModifierInit = {};
  /** Gets every event until the button is let go, since the page has called `setPointerCapture` on it. */
  private captor?: Element;
  private press = new AbortController();

  moveTo(given: Spot): void {
    const spot = { ...given, element: this.receiverAt(given) };
    const [before, after] = [this.path, [...ancestorsOf(spot.element)]];
    // Whole pixels, so that the steps of a drag add up to its length.
    const step = (axis: keyof Point) => Math.round(spot[axis]) - Math.round(this.point[axis]);
    const movement = { movementX: step('x'), movementY: step('y') };
    this.path = after;
    this.point = spot;
    this.hoverStyles.mark(after);
    const [from] = before;
    if (from !== spot.element) {
      const left = before.filter((element) => element.isConnected && !after.includes(element));
      const entered = after.filter((element) => !before.includes(element)).reverse();
      if (from?.isConnected) this.pair('out', from, { relatedTarget: spot.element });
      for (const element of left) this.pair('leave', element, { relatedTarget: spot.element, ...OWN_ONLY });
      // React derives its enter events from `out`, unless `over` comes from nowhere.
      const relatedTarget = from?.isConnected ? from : null;
      this.pair('over', spot.element, { relatedTarget });
      for (const element of entered) this.pair('enter', element, { relatedTarget, ...OWN_ONLY });
    }
    this.pair('move', spot.element, movement);
  }

  /** False if the page cancelled the press, which rules out a native drag. */
  down({ element }: Spot, button = LEFT, detail = 1): boolean {
    this.buttons = button === LEFT ? 1 : 2;
    this.followCapture();
    forgetLeftField();
    const wantsMouse = fire(element, this.pointerEvent('pointerdown', { button }));
    if (wantsMouse && !fire(element, new MouseEvent('mousedown', this.init({ button, detail })))) return false;
    // A page that cancels `pointerdown` has usually placed the focus itself.
    if (wantsMouse) moveFocus(focusTakerOf(element));
    return true;
  }

  up(spot: Spot, button = LEFT, detail = 1): void {
    this.buttons = 0;
    const target = this.receiverAt(spot);
    fire(target, this.pointerEvent('pointerup', { button }));
    this.endCapture();
    fire(target, new MouseEvent('mouseup', this.init({ button, detail })));
  }

  /** The browser takes the pointer over for a native drag. */
  cancel({ element }: Spot): void {
    this.buttons = 0;
    fire(element, this.pointerEvent('pointercancel', { cancelable: false }));
    this.endCapture();
  }

  /** What follows a press and a release. False if the page cancelled it. */
  conclude({ element }: Spot, type: 'click' | 'dblclick' | 'contextmenu', detail = 1): boolean {
    const button = type === 'contextmenu' ? RIGHT : LEFT;
    return element.isConnected && fire(element, this.pointerEvent(type, { button, detail }));
  }

  click(spot: Spot): void {
    this.moveTo(spot);
    this.down(spot);
    this.up(spot);
    this.conclude(spot, 'click');
  }

  /** Makes a gesture with a key held down. What Control does elsewhere, Command does on a Mac. */
  holding<Result>(held: HeldKey | undefined, gesture: () => Result): Result {
    if (!held) return gesture();
    const key = held === 'Control' && IS_MAC ? 'Meta' : held;
    this.modifiers = { [MODIFIERS[key]]: true };
    fire(keyTarget(), keyEvent('keydown', { ...chordOf(key), ...this.modifiers }));
    try {
      return gesture();
    } finally {
      this.modifiers = {};
      fire(keyTarget(), keyEvent('keyup', chordOf(key)));
    }
  }

  init(more: MouseEventInit = {}, { x, y } = this.point): MouseEventInit {
    const place = { clientX: x, clientY: y, screenX: screenX + x, screenY: screenY + y };
    return {
      bubbles: true,
      cancelable: true,
      composed: true,
      view: window,
      buttons: this.buttons,
      ...place,
      ...this.modifiers,
      ...more,
    };
  }

  private receiverAt({ element }: Spot): Element {
    return [this.captor, element].find((candidate) => candidate?.isConnected) ?? document.documentElement;
  }

  private followCapture(): void {
    this.endCapture();
    this.press = new AbortController();
    const follow = (event: PointerEvent) => {
      this.captor = event.type === 'gotpointercapture' ? (event.composedPath()[0] as Element) : undefined;
    };
    const options = { capture: true, signal: this.press.signal };
    document.addEventListener('gotpointercapture', follow, options);
    document.addEventListener('lostpointercapture', follow, options);
  }

  private endCapture(): void {
    if (this.captor) fire(this.captor, this.pointerEvent('lostpointercapture', { cancelable: false }));
    this.captor = undefined;
    this.press.abort();
  }

  private pair(type: string, target: Element, more: MouseEventInit): void {
    fire(target, this.pointerEvent(`pointer${type}`, { ...more, button: -1 }));
    fire(target, new MouseEvent(`mouse${type}`, this.init(more)));
  }

  private pointerEvent(type: string, more: MouseEventInit): PointerEvent {
    const pressure = this.buttons ? 0.5 : 0;
    const device = {
      pointerId: SYNTHETIC_POINTER,
      pointerType: 'mouse',
      isPrimary: true,
      width: 1,
      height: 1,
      pressure,
    };
    return new PointerEvent(type, { ...this.init(more), ...device });
  }
}

const OWN_ONLY = { bubbles: false, cancelable: false, composed: false };
