// What is drawn on a canvas has no text in the page. A terminal gives its text to whoever selects and copies it.

import { shorten } from '../../lib/text';
import type { CachedElement } from '../dom/cached-element';
import { isKeySink, surfaceOf } from '../dom/key-sinks';
import { redact } from '../dom/secrets';
import { tidy } from '../dom/text';
import { contains, elementAt, focusedElement } from '../dom/tree';

const INSET = 2;
const LONGEST_TEXT = 20_000;
const MOST_ROWS = 100;
const MOST_COLUMNS = 30;
const LONGEST_CELL = 100;

/** Under any other cursor than that for text, a drag might draw or move something. */
export const showsSelectableText = ({ cursor, element }: CachedElement) =>
  cursor === 'text' && [...(element.parentElement?.querySelectorAll('textarea') ?? [])].some(isKeySink);

/**
 * What the canvas shows, by a drag across it and a `copy` event, which leaves the clipboard alone.
 * Undefined unless it has the keyboard, since the drag would take the focus from wherever else it is.
 */
export function copyTextOf({ element, box }: CachedElement): string | undefined {
  const sink = focusedElement();
  if (!sink || !isKeySink(sink) || !contains(surfaceOf(sink), element)) return undefined;
  const start = { clientX: box.left + INSET, clientY: box.top + INSET };
  const end = { clientX: box.right - INSET, clientY: box.bottom - INSET };
  const top = elementAt(box.left + box.width / 2, box.top + box.height / 2);
  if (!top || !contains(surfaceOf(sink), top)) return undefined;

  const spreading = { bubbles: true, cancelable: true, composed: true };
  function sweep(from: MouseEventInit, to: MouseEventInit): void {
    const mouse = { ...spreading, view: window, detail: 1 };
    element.dispatchEvent(new MouseEvent('mousedown', { ...mouse, ...from, buttons: 1 }));
    element.dispatchEvent(new MouseEvent('mousemove', { ...mouse, ...to, buttons: 1 }));
    element.dispatchEvent(new MouseEvent('mouseup', { ...mouse, ...to }));
  }
  sweep(start, end);
  const copy = new ClipboardEvent('copy', { ...spreading, clipboardData: new DataTransfer() });
  sink.dispatchEvent(copy);
  sweep(end, end);
  return copy.defaultPrevented ? copy.clipboardData?.getData('text/plain').trimEnd().slice(-LONGEST_TEXT) : undefined;
}

/** A grid that is drawn on a canvas keeps a table inside it for screen readers, with the rows that are in view. */
export function describedRowsOf({ element, cache }: CachedElement): string[] {
  const rows = element.querySelectorAll('[role=grid] [role=row]').values().take(MOST_ROWS);
  const textOf = (cell: Element) => shorten(redact(tidy(cell.textContent), cache), LONGEST_CELL);
  return rows.map((row) => [...row.children].slice(0, MOST_COLUMNS).map(textOf).join(' | ')).toArray();
}
