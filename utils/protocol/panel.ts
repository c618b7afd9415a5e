// How the background and our pages both reach a window's panel.
import browser from 'webextension-polyfill';

/** Where text waits, in `storage.session`, for a window's task box to take it. */
export const draftKey = (windowId: number): string => `draft:${windowId}`;

/** Needs the user's gesture, which may last only until the first `await`. */
export async function openPanel(windowId: number): Promise<void> {
  const { sidePanel } = browser as { sidePanel?: { open(where: { windowId: number }): Promise<void> } };
  await (sidePanel ? sidePanel.open({ windowId }) : browser.sidebarAction.open());
}
