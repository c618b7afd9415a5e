// The events of a mouse, in the order of https://www.w3.org/TR/pointerevents3/#mapping-for-devices-that-support-hover
import type { Point } from '../../../protocol/page-acting';
import { ancestorsOf } from '../../dom/tree';
import { fire, focusTakerOf, moveFocus } from './focus';
import { HoverStyles } from './hover-styles';

/** A point of the viewport and the element that is drawn there. */
export interface Spot extends Point {
  element: Element;
}

export const LEFT = 0;
export const RIGHT = 2;
/** The id that the browser gives its own mouse. `setPointerCapture` throws for an id that it does not know. */
const MOUSE_ID = navigator.userAgent.includes('Firefox') ? 0 : 1;

/** The one mouse of a document. It remembers what it is over, so that it can leave. */
export class Pointer {
  readonly hoverStyles = new HoverStyles();
  private path: Element[] = [];
  private point: Point = { x: 0, y: 0 };
  private buttons = 0;

  moveTo(spot: Spot): void {
    const [before, after] = [this.path, [...ancestorsOf(spot.element)]];
    const movement = { movementX: spot.x - this.point.x, movementY: spot.y - this.point.y };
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
    const wantsMouse = fire(element, this.pointerEvent('pointerdown', { button }));
    if (wantsMouse && !fire(element, new MouseEvent('mousedown', this.init({ button, detail })))) return false;
    // A page that cancels `pointerdown` has usually placed the focus itself.
    if (wantsMouse) moveFocus(focusTakerOf(element));
    return true;
  }

  up({ element }: Spot, button = LEFT, detail = 1): void {
    this.buttons = 0;
    const target = element.isConnected ? element : document.documentElement;
    fire(target, this.pointerEvent('pointerup', { button }));
    fire(target, new MouseEvent('mouseup', this.init({ button, detail })));
  }

  /** The browser takes the pointer over for a native drag. */
  cancel({ element }: Spot): void {
    this.buttons = 0;
    fire(element, this.pointerEvent('pointercancel', { cancelable: false }));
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

  init(more: MouseEventInit = {}, { x, y } = this.point): MouseEventInit {
    const place = { clientX: x, clientY: y, screenX: screenX + x, screenY: screenY + y };
    return { bubbles: true, cancelable: true, composed: true, view: window, buttons: this.buttons, ...place, ...more };
  }

  private pair(type: string, target: Element, more: MouseEventInit): void {
    fire(target, this.pointerEvent(`pointer${type}`, { ...more, button: -1 }));
    fire(target, new MouseEvent(`mouse${type}`, this.init(more)));
  }

  private pointerEvent(type: string, more: MouseEventInit): PointerEvent {
    const pressure = this.buttons ? 0.5 : 0;
    const device = { pointerId: MOUSE_ID, pointerType: 'mouse', isPrimary: true, width: 1, height: 1, pressure };
    return new PointerEvent(type, { ...this.init(more), ...device });
  }
}

const OWN_ONLY = { bubbles: false, cancelable: false, composed: false };
