import type { Probe } from './probe';

/**
 * Calls `decide` for an event whose default action is about to happen, after the page's own listeners have had their
 * say. A listener added while the event is on its way down is the last on its node.
 */
export function beforeDefault<Kind extends Event>(
  { patches }: Probe,
  root: EventTarget,
  type: string,
  decide: (event: Kind) => void,
): void {
  patches.listen<Kind>(root, type, (event) => {
    const path = event.composedPath();
    const done = new AbortController();
    const isLast = (node: EventTarget) => event.cancelBubble || node === (event.bubbles ? path.at(-1) : path[0]);
    for (const node of path) {
      const listener = (heard: Event) => {
        if (heard !== event || !isLast(node)) return;
        done.abort();
        if (!event.defaultPrevented) decide(event);
      };
      node.addEventListener(type, listener, { signal: done.signal });
    }
    AbortSignal.timeout(0).addEventListener('abort', () => done.abort());
  });
}
