import { CHOOSER_ASKED } from '../../../protocol/probe-marks';

/** The file field whose chooser a click last tried to open, and what was clicked. */
let latest: { opener: Element; field: HTMLInputElement } | undefined;

/** Returns a function that says whether the page has since tried to open a file chooser. */
export function watchForChooser(opener: Element): () => boolean {
  const before = latest;
  const note = (event: Event) => {
    const field = (event as FocusEvent).relatedTarget;
    if (field instanceof HTMLInputElement) latest = { opener, field };
  };
  window.addEventListener(CHOOSER_ASKED, note);
  return () => {
    window.removeEventListener(CHOOSER_ASKED, note);
    return latest !== before;
  };
}

export const chooserOf = (opener: Element): HTMLInputElement | undefined =>
  latest?.opener === opener ? latest.field : undefined;

/** An opener in a menu is gone once it has been clicked. */
export const orphanedChooser = (): HTMLInputElement | undefined =>
  latest?.opener.checkVisibility() ? undefined : latest?.field;
