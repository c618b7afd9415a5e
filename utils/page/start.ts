import type { RefSupply } from '../protocol/page';
import { releasePointer } from './acting';
import { createFrameHandlers } from './acting/frame-handlers';
import { createCollectingHandlers } from './collecting/handlers';
import { Refs } from './dom/refs';
import { forgetSearches } from './dom/searches';
import { Session } from './probe/session';
import { Frames } from './reading/frames';
import { createReadingHandlers } from './reading/handlers';
import { serve } from './serve';
import { createValueHandlers } from './values/handlers';

/** Set in the extension's own world while the script serves this document. */
const SERVING = Symbol.for('errand.serving');

/** Starts the page script, unless an earlier injection is still serving. */
export function startPageScript(): void {
  if (Reflect.has(globalThis, SERVING)) return;
  Reflect.set(globalThis, SERVING, true);

  const supply: RefSupply = { prefix: '', next: 1 };
  const refs = new Refs(supply);
  const frames = new Frames();
  const ended = new AbortController();
  const collecting = createCollectingHandlers(refs, () => session.drawFrame(), ended.signal);
  const handlers = {
    ...createReadingHandlers(refs, frames),
    ...createValueHandlers(refs, frames),
    ...createFrameHandlers(frames),
    ...collecting,
  };
  const session: Session = new Session(refs, () => {
    ended.abort();
    window.removeEventListener('pagehide', onPageHide);
    Reflect.deleteProperty(globalThis, SERVING);
    releasePointer(refs);
    forgetSearches();
    stopServing();
  });
  const stopServing = serve(
    {
      handlersFor: (client) => ({ ...handlers, ...session.handlersFor(client) }),
      onTick: () => session.clock.tick(),
      onDisconnect: (client) => session.onDisconnect(client),
    },
    supply,
  );

  // The back-forward cache may bring this document back after the run has ended.
  function onPageHide({ isTrusted, persisted }: PageTransitionEvent): void {
    if (isTrusted && persisted) session.close();
  }
  window.addEventListener('pagehide', onPageHide);
}
