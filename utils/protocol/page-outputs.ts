// What a page sends where only a person would see it. Pages import this, so it uses no library.

/** The events by which the probe tells the page script, with any text as their `detail`. A page can forge them. */
export const PAGE_OUTPUTS = {
  copied: 'errand-copied',
  windowWritten: 'errand-window-written',
  windowOpened: 'errand-window-opened',
  windowDetached: 'errand-window-detached',
};

export function announceOutput(output: keyof typeof PAGE_OUTPUTS, text = ''): void {
  window.dispatchEvent(new CustomEvent(PAGE_OUTPUTS[output], { detail: text }));
}

/** The event by which the page script gives the probe the text of its next `paste`. */
export const PASTE_COMING = 'errand-paste';
