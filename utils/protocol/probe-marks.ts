// What the probe and the background must agree on. Pages import it, so it uses no library.
import type { Destination } from './page-probe';

/** The name of the background's port to a page script. */
export const PAGE_PORT = 'page';

/** How long writes are still held after an action has settled. */
export const HOLD_WINDOW_MS = 2500;

/** How long a page may put a write off, as it does while it offers "Undo". */
export const LATE_WINDOW_MS = 35_000;

/** An address that does nothing whatever its name, as the picture of a Delete button is, or the code for its dialog. */
export const STATIC_FILE = /\.(?:m?js|css|png|gif|jpe?g|svg|webp|avif|ico|html?)$/i;

/** The longest that an action's result waits for one of its requests. */
export const REQUEST_PATIENCE_MS = 5000;

/** What a new page requests as it loads may be data or polling, so it gets less time. */
export const LOAD_PATIENCE_MS = 2000;

/** The probe adds this fragment, which no server sees, to the writes it has judged. The backstop stops the rest. */
export const JUDGED_MARK = '#errand-judged';

/** A Server-Timing name on the documents of a run's tabs: the one per-tab sign that `document_start` can read. */
export const OWNED_MARK = 'errand';

/** Stands for a `beforeunload` dialog, in which browsers show their own words and never the page's. */
export const UNSAVED_WORK = 'Leave this page? Changes that you made may not be saved.';

/** The part of an approved address that a card showed as it is: up to the first masked or shortened value. */
export const shownPartOf = (url: string): string => url.replace(/[•…].*/s, '');

export function passCovers(pass: Destination, { method, url }: Destination): boolean {
  const shown = shownPartOf(pass.url);
  return method === pass.method && (shown === pass.url ? url === shown : url.startsWith(shown));
}

/** The event by which the probe hands over, as `relatedTarget`, a file field whose chooser the page tried to open. */
export const CHOOSER_ASKED = 'errand-chooser';

/** The `pointerId` of our events, which no real pointer is likely to have. */
export const SYNTHETIC_POINTER = 4242;
