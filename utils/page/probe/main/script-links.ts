// Chrome judges a `javascript:` link that a content script clicks by the extension's policy, and so never runs it.
import { beforeDefault } from './last-word';
import { isLink } from './popups';
import type { Probe } from './probe';

export function runScriptLinks(probe: Probe): void {
  beforeDefault<MouseEvent>(probe, window, 'click', (event) => {
    const link = event.composedPath().find(isLink);
    if (link?.protocol !== 'javascript:' || !probe.causes.isInsideAction || link.isContentEditable) return;
    event.preventDefault();
    const source = link.href.slice(link.protocol.length).replace(/(?:%[\da-f]{2})+/gi, decode);
    // After the click, as a browser does, but soon enough to count as the action's doing.
    queueMicrotask(() => run(source));
  });
}

const decode = (escapes: string) =>
  new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split('%'), (hex) => Number.parseInt(hex, 16)));

/** The page's policy allows an inline script exactly where it allows such a link. */
function run(source: string): void {
  const script = document.createElement('script');
  script.text = source;
  document.documentElement.appendChild(script).remove();
}
