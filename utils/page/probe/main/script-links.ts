// Chrome judges a `javascript:` link or form that a content script sets off by the extension's policy, and never runs it.

import { unlessThrown } from './errors';
import { settingOf } from './forms';
import { beforeDefault } from './last-word';
import { isLink } from './popups';
import type { Probe } from './probe';
import { baseTarget, windowNamed } from './targets';

export function runScriptLinks(probe: Probe): void {
  function runInstead(event: Event, address: string, target: string): void {
    const url = URL.parse(address);
    if (url?.protocol !== 'javascript:' || !probe.causes.isInsideAction) return;
    event.preventDefault();
    const source = url.href.slice(url.protocol.length).replace(/(?:%[\da-f]{2})+/gi, decode);
    const page = unlessThrown(() => (windowNamed(target || baseTarget()) ?? window).document);
    // After the event, as a browser does, but soon enough to count as the action's doing.
    if (page) queueMicrotask(() => run(source, page));
  }

  beforeDefault<MouseEvent>(probe, window, 'click', (event) => {
    const link = event.composedPath().find(isLink);
    if (link && !link.isContentEditable) runInstead(event, link.href, link.target);
  });
  beforeDefault<SubmitEvent>(probe, window, 'submit', (event) => {
    const { isTrusted, target: form, submitter } = event;
    if (isTrusted && form instanceof HTMLFormElement)
      runInstead(event, settingOf(form, submitter, 'action'), settingOf(form, submitter, 'target'));
  });
}

const decode = (escapes: string) =>
  new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split('%'), (hex) => Number.parseInt(hex, 16)));

/** The page's policy allows an inline script exactly where it allows such a link. */
function run(source: string, page: Document): void {
  const script = page.createElement('script');
  script.text = source;
  page.documentElement.appendChild(script).remove();
}
