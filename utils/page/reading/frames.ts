import browser from 'webextension-polyfill';
import type { FrameSlot } from '../../protocol/page-reading';
import { intersect } from './boxes';
import type { Line } from './lines';

const GREETING = 'errand-frame:';

/**
 * Tells which of the browser's frames an element holds. Firefox can be asked. In Chrome each frame posts its id
 * to its parent, which knows the sender's window.
 */
export class Frames {
  private readonly elements: WeakRef<Element>[] = [];
  private readonly keys = new WeakMap<Element, number>();
  private readonly greeted = new WeakMap<MessageEventSource, number>();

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

  /** Listens for greetings until all these frames are known, or the time is up. */
  async identify(keys: number[], wait: number): Promise<(number | null)[]> {
    const ids = () => keys.map((key) => this.idOf(this.elements[key]?.deref()) ?? null);
    const { promise, resolve } = Promise.withResolvers<void>();
    const hear = (event: MessageEvent) => {
      if (typeof event.data !== 'string' || !event.data.startsWith(GREETING) || !event.source) return;
      event.stopImmediatePropagation();
      this.greeted.set(event.source, Number(event.data.slice(GREETING.length)));
      if (!ids().includes(null)) resolve();
    };
    if (wait === 0 || !ids().includes(null)) return ids();
    addEventListener('message', hear, true);
    const timer = setTimeout(resolve, wait);
    await promise;
    clearTimeout(timer);
    removeEventListener('message', hear, true);
    return ids();
  }

  private keyOf(element: Element): number {
    const key = this.keys.get(element) ?? this.elements.push(new WeakRef(element)) - 1;
    this.keys.set(element, key);
    return key;
  }

  private idOf(element: Element | undefined): number | undefined {
    const view = (element as HTMLIFrameElement | undefined)?.contentWindow;
    if (!view) return undefined;
    return 'getFrameId' in browser.runtime ? browser.runtime.getFrameId(element) : this.greeted.get(view);
  }
}

function contentBoxOf(frame: Element) {
  const { left, top, right, bottom } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const x = frame.clientLeft + Number.parseFloat(paddingLeft);
  const y = frame.clientTop + Number.parseFloat(paddingTop);
  return { left: left + x, top: top + y, right: right - x, bottom: bottom - y };
}
