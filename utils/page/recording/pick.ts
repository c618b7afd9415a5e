import type { PagePick, PickKind } from '../../protocol/teaching';
import { listAt } from '../collecting/lists';
import { focusedElement } from '../dom/tree';
import { trustedEvents } from './events';
import { readingOf } from './readings';
import { sourceOf } from './sources';
import { controlAround, describeTarget, elementUnder } from './targets';

const RING = { outline: '3px solid #14b8a6', outlineOffset: '1px', cursor: 'crosshair' };
/** The page must see no part of the click that picks, or it would follow the link or press the button. */
const SWALLOWED = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'auxclick', 'dblclick'] as const;

/** Lets the user point at something, with the mouse, or with Tab and Enter. Null if they press Escape. */
export function pick(what: PickKind, picking: AbortController): Promise<PagePick> {
  const { promise, resolve } = Promise.withResolvers<PagePick>();
  const on = trustedEvents(picking.signal);
  let ring: Animation | undefined;
  picking.signal.addEventListener('abort', () => {
    ring?.cancel();
    resolve(null);
  });

  function show(element: Element | null | undefined): void {
    ring?.cancel();
    ring = element ? meantBy(element, what)?.animate([RING, RING], { fill: 'forwards' }) : undefined;
  }

  function finish(event: Event, picked: PagePick): void {
    swallow(event);
    resolve(picked);
    picking.abort();
  }

  function take(event: Event, element: Element | null | undefined): void {
    const meant = element && meantBy(element, what);
    finish(event, (meant && describe(meant, what)) ?? { kind: 'unclear' });
  }

  for (const type of SWALLOWED) on(type, swallow);
  on('pointerover', (event) => show(elementUnder(event)));
  on('focusin', () => show(focusedElement()));
  on('click', (event) => take(event, elementUnder(event)));
  on('keydown', (event) => {
    if (event.key === 'Escape') finish(event, null);
    if (event.key === 'Enter') take(event, selectedElement() ?? focusedElement());
  });
  return promise;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Text that was selected, as with the browser's own search, is how a keyboard points at what takes no focus. */
function selectedElement(): Element | null | undefined {
  const selection = getSelection();
  return selection?.isCollapsed === false ? selection.anchorNode?.parentElement : undefined;
}

function meantBy(element: Element, what: PickKind): Element | undefined {
  if (what === 'value') return element;
  if (what === 'control') return controlAround(element) ?? element;
  try {
    return listAt(element);
  } catch {
    return undefined;
  }
}

function describe(element: Element, what: PickKind): PagePick | undefined {
  if (what === 'control') return { kind: what, target: describeTarget(element) };
  if (what === 'list') {
    const source = sourceOf(element);
    return source && { kind: what, source };
  }
  const found = readingOf(element);
  return found && { kind: what, ...found };
}
