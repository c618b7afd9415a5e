import { pageLoad } from '../../lib/page-load';
import { textOf } from '../dom/text';

/** Counted from when the document was parsed. */
const DRAWING_PATIENCE_MS = 2500;
const CONTROLS = 'a, button, input, select, textarea, canvas, iframe, frame, embed';

/** Whether this new page shows nothing so far, though its scripts may be about to draw it. */
export function isYetToDraw(): boolean {
  const age = performance.now() - (pageLoad()?.domContentLoadedEventEnd ?? 0);
  if (window !== window.top || age > DRAWING_PATIENCE_MS || document.scripts.length === 0) return false;
  // A hidden tab never paints, so there the document has to tell.
  if (performance.getEntriesByName('first-contentful-paint').length > 0) return false;
  const hasControl = [...document.querySelectorAll(CONTROLS)].some((control) => control.checkVisibility());
  return !hasControl && !textOf(document.body ?? document.documentElement);
}
