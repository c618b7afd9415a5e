// A new tab that follows a synthetic click is blocked, or takes the user's focus. The background opens it instead.
import { announceOutput } from '../../../protocol/page-outputs';
import { isTrace } from './causes';
import { openInFrame } from './framed-window';
import type { Guard } from './guard';
import { beforeDefault } from './last-word';
import type { Probe } from './probe';
import { baseTarget, opensNewTab } from './targets';

export function watchPopups(probe: Probe, guard: Guard): void {
  const { patches, causes } = probe;
  const isOurs = () => isTrace(causes.current) || causes.current === 'unknown';

  function openTab(address: unknown): void {
    const url = URL.parse(String(address), document.baseURI)?.href;
    if (!url || url === 'about:blank') return;
    const open = () => probe.notify({ type: 'popup', url });
    const { stop } = guard.judge({ method: 'GET', url, body: '' }, causes.current);
    if (stop) stop({ release: open });
    else open();
  }

  patches.wrapWindow('open', (open, args) => {
    const [address, target, features = ''] = args;
    if (!isOurs() || !opensNewTab(String(target || '_blank'))) return open(...args);
    // A page gives a size to a window that is to answer it, such as a look-up or a sign-in.
    const mayAnswer = /width|height|popup/i.test(features) && !/noopener|noreferrer/i.test(features);
    const detach = (to: unknown) => {
      if (mayAnswer) announceOutput('windowDetached');
      openTab(to);
    };
    const name = target && target !== '_blank' ? target : `window-${performance.now()}`;
    const show = (url: URL) => {
      if (url.origin === window.origin) return openInFrame(patches, open, { url: url.href, name }, () => detach(url));
      // A sign-in refuses to be framed. It gets a real window on a site whose pop-ups the user allows.
      const opened = open(url, name, features);
      if (opened) announceOutput('windowOpened', url.origin);
      else detach(url);
      return opened;
    };
    const load = (to: unknown) => {
      const url = URL.parse(String(to), document.baseURI);
      if (!url || url.href === 'about:blank') return null;
      if (!mayAnswer || !url.protocol.startsWith('http')) {
        detach(url);
        return null;
      }
      const { stop } = guard.judge({ method: 'GET', url: url.href, body: '' }, causes.current);
      stop?.({ release: () => show(url) });
      return stop ? null : show(url);
    };
    return (address && load(address)) || standInWindow(load);
  });

  function divert(event: MouseEvent, link: HTMLAnchorElement | HTMLAreaElement): void {
    const wantsTab = event.ctrlKey || event.metaKey || event.shiftKey || opensNewTab(link.target || baseTarget());
    if (!wantsTab || !isOurs() || link.hasAttribute('download') || !link.protocol.startsWith('http')) return;
    event.preventDefault();
    openTab(link.href);
  }

  beforeDefault<MouseEvent>(probe, window, 'click', (event) => {
    const link = event.composedPath().find(isLink);
    if (link) divert(event, link);
  });

  // Scripts also open tabs by clicking a link that is in no document, whose events never reach the window.
  patches.wrap(HTMLElement.prototype, 'click', (click, _, element) => {
    if (isLink(element) && !element.isConnected) {
      element.addEventListener('click', (event) => divert(event as MouseEvent, element), { once: true });
    }
    click();
  });
}

export const isLink = (node: unknown): node is HTMLAnchorElement | HTMLAreaElement =>
  (node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement) && node.hasAttribute('href');

/** Enough of a window for a page that checks whether it opened, or opens it blank and sets its address later. */
function standInWindow(load: (address: unknown) => Window | null): Window {
  let real: Window | null = null;
  const navigate = (address: unknown) => {
    real = load(address);
  };
  const ignore = () => {};
  const location = Object.defineProperty({ assign: navigate, replace: navigate }, 'href', {
    get: () => 'about:blank',
    set: navigate,
  });
  const members = {
    focus: ignore,
    blur: ignore,
    print: ignore,
    close: () => real?.close(),
    postMessage: (...message: Parameters<Window['postMessage']>) => real?.postMessage(...message),
  };
  const page = document.implementation.createHTMLDocument();
  new MutationObserver(() => announceOutput('windowWritten', wordsIn(page))).observe(page, {
    childList: true,
    subtree: true,
  });
  const standIn = Object.assign(new EventTarget(), members, { document: page });
  return Object.defineProperties(standIn, {
    location: { get: () => location, set: navigate },
    closed: { get: () => real?.closed ?? false },
  }) as unknown as Window;
}

/** The document is never drawn, so its markup is all that tells what would be hidden. */
function wordsIn(page: Document): string {
  const texts = page.createTreeWalker(page, NodeFilter.SHOW_TEXT);
  const words: string[] = [];
  while (texts.nextNode()) {
    const { parentElement, textContent } = texts.currentNode;
    if (!parentElement?.closest('script, style, [hidden], [style*="none"]')) words.push(textContent ?? '');
  }
  return words.join(' ');
}
