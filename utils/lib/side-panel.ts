import browser from 'webextension-polyfill';

/** Needs the user's gesture, which may last only until the first `await`. */
export async function openPanel(windowId: number): Promise<void> {
  const { sidePanel } = browser as { sidePanel?: { open(where: { windowId: number }): Promise<void> } };
  await (sidePanel ? sidePanel.open({ windowId }) : browser.sidebarAction.open());
}
