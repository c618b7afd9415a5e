import { openPanel } from '../lib/side-panel';

/** The form with callbacks, which the polyfill hides. */
declare const chrome: {
  windows: { update(id: number, changes: { focused: boolean }, then: () => void): void };
};

/**
 * Opens Chrome's panel for the popup. The panel gets the keyboard only if its window has it, and focusing the window
 * closes the popup. Call it in the very turn of the popup's message: that gesture lasts for one callback, and through
 * no promise.
 */
export function openFocusedPanel(windowId: number): Promise<void> {
  return new Promise((resolve) => {
    chrome.windows.update(windowId, { focused: true }, () => resolve(openPanel(windowId)));
  });
}
