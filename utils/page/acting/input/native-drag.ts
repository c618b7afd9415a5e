// https://html.spec.whatwg.org/#drag-and-drop-processing-model
import { fire } from './focus';
import type { Pointer, Spot } from './pointer';

/** An HTML5 drag under way, from an element of the page or, with files, from outside it. */
export class NativeDrag {
  private over?: Element;
  private isWelcome = false;

  constructor(
    private readonly pointer: Pointer,
    private readonly dataTransfer: DataTransfer,
    private readonly source?: Element,
  ) {}

  /** Undefined if the page forbids it, as those that drag by pointer events do. */
  static start(source: Element, spot: Spot, pointer: Pointer): NativeDrag | undefined {
    const drag = new NativeDrag(pointer, new DataTransfer(), source);
    if (!drag.send('dragstart', { ...spot, element: source })) return undefined;
    pointer.cancel(spot);
    return drag;
  }

  moveTo(spot: Spot): void {
    if (this.source) this.send('drag', { ...spot, element: this.source });
    if (this.over !== spot.element) {
      this.send('dragenter', spot, this.over);
      if (this.over) this.send('dragleave', { ...spot, element: this.over }, spot.element);
      this.over = spot.element;
    }
    this.isWelcome = !this.send('dragover', spot);
  }

  /** False if what is under the pointer does not take drops. */
  drop(spot: Spot): boolean {
    if (this.over !== spot.element) this.moveTo(spot);
    this.send(this.isWelcome ? 'drop' : 'dragleave', spot);
    if (this.source) this.send('dragend', { ...spot, element: this.source });
    return this.isWelcome;
  }

  private send(type: string, spot: Spot, relatedTarget?: Element): boolean {
    const init = this.pointer.init({ relatedTarget, buttons: /drop|end/.test(type) ? 0 : 1 }, spot);
    return fire(spot.element, new DragEvent(type, { ...init, dataTransfer: this.dataTransfer }));
  }
}
