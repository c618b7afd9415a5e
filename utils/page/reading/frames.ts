import { Changes } from '../../lib/waiting';
import type { FrameSlot } from '../../protocol/page-reading';
import { intersect } from '../dom/boxes';
import { extension } from '../dom/extension';
import type { Line } from './lines';

const GREETING = 'errand-frame:';
const LISTENING_MS = 5000;
const GREETING_LAG_MS = 1000;

/**
 * Tells which of the browser's frames an element holds. Firefox can be asked. In Chrome each frame posts its id
 * to its parent, which knows the sender's window.
 */
export class Frames {
  private readonly elements: WeakRef<Element>[] = [];
  private readonly keys = new WeakMap<Element, number>();
  private readonly greeted = new WeakMap<MessageEventSource, number>();
  private readonly heard = new Set<number>();
  private wasGreeted = false;
  private readonly greetings = new Changes();

  slotsIn(lines: (Line | undefined)[]): FrameSlot[] {
    return lines.flatMap((source, line) => {
      const frame = source?.frame;
      if (!frame) return [];
      const box = contentBoxOf(frame.element);
      const { left, top, right, bottom } = intersect(box, frame.clip);
      const clip = { left: left - box.left, top: top - box.top, right: right - box.left, bottom: bottom - box.top };
      return [{ key: this.keyOf(frame.element), id: this.idOf(frame.element), box, clip, line }];
    });
  }

  /** For a frame that is wanted alone, and whole. */
  slotOf(element: Element): FrameSlot {
    const box = contentBoxOf(element);
    return { key: this.keyOf(element), id: this.idOf(element), box, clip: box, line: 0 };
  }

  elementOf(id: number): Element | undefined {
    return this.elements.map((known) => known.deref()).find((element) => this.idOf(element) === id);
  }

  greetParent(id: number): void {
    parent.postMessage(`${GREETING}${id}`, '*');
  }

  /** Listens for a while, and keeps the greetings from the page's own listeners. */
  expectGreetings(): void {
    const hear = (event: MessageEvent) => {
      if (typeof event.data !== 'string' || !event.data.startsWith(GREETING) || !event.source) return;
      event.stopImmediatePropagation();
      const id = Number(event.data.slice(GREETING.length));
      this.greeted.set(event.source, id);
      this.wasGreeted = true;
      this.heard.add(id);
      this.greetings.changed();
    };
    addEventListener('message', hear, { capture: true, signal: AbortSignal.timeout(LISTENING_MS) });
  }

  /** A greeting travels apart from the answer that says it was sent, and may come later. */
  async identify(keys: number[], greeters: number[]): Promise<(number | null)[]> {
    await this.greetings.until(() => greeters.every((id) => this.heard.has(id)), GREETING_LAG_MS);
    this.heard.clear();
    return keys.map((key) => this.idOf(this.elements[key]?.deref()) ?? null);
  }

  private keyOf(element: Element): number {
    const key = this.keys.get(element) ?? this.elements.push(new WeakRef(element)) - 1;
    this.keys.set(element, key);
    return key;
  }

  private idOf(element: Element | undefined): number | undefined {
    const { runtime } = extension();
    // Touching a frame's window makes the browser set up a world for us in it, which takes milliseconds.
    if (!('getFrameId' in runtime) && !this.wasGreeted) return undefined;
    const view = (element as HTMLIFrameElement | undefined)?.contentWindow;
    if (!view) return undefined;
    return 'getFrameId' in runtime ? runtime.getFrameId(element) : this.greeted.get(view);
  }
}

function contentBoxOf(frame: Element) {
  const { left, top, right, bottom } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const x = frame.clientLeft + Number.parseFloat(paddingLeft);
  const y = frame.clientTop + Number.parseFloat(paddingTop);
  return { left: left + x, top: top + y, right: right - x, bottom: bottom - y };
}
