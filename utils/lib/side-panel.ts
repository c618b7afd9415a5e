import browser from 'webextension-polyfill';

/** Needs the user's gesture, which may last only until the first `await`. */
export async function openPanel(windowId: number): Promise<void> {
  const { sidePanel } = browser as { sidePanel?: { open(where: { windowId: number }): Promise<void> } };
  await (sidePanel ? sidePanel.open({ windowId }) : browser.sidebarAction.open());
}

/** A popup that stays open for longer gets the panel beside it. */
const CLOSING_MS = 2000;

interface WithCallbacks {
  getContexts(filter: { contextTypes: string[] }, callback: (contexts: unknown[]) => void): void;
}

/**
 * For Chrome's background. The panel gets the keyboard only if no popup is open as it appears. Chrome passes the
 * user's gesture on to a callback, and not to a promise or a timer, so this waits by asking again and again.
 */
export function openPanelAfterPopup(windowId: number, deadline = Date.now() + CLOSING_MS): void {
  const { runtime } = (globalThis as unknown as { chrome: { runtime: WithCallbacks } }).chrome;
  runtime.getContexts({ contextTypes: ['POPUP'] }, (popups) => {
    if (popups.length > 0 && Date.now() < deadline) openPanelAfterPopup(windowId, deadline);
    else void openPanel(windowId);
  });
}
