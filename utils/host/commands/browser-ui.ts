// The ways in from the browser itself: the install, the context menu, the address bar and notifications.

import browser, { type Menus } from 'webextension-polyfill';
import { openPanel } from '../../lib/side-panel';
import { shorten } from '../../lib/text';
import { ignore } from '../../lib/waiting';
import { MAX_MESSAGE_LENGTH } from '../../protocol/cards';
import { conversationOfWindow, offerDraft } from '../../store/session';
import { shortfallNamedBy } from '../alerts';
import type { Host } from '../host';

const MENU = { selection: 'menuSelection', link: 'menuLink', page: 'menuPage' } as const;
/** Leaves the user room for their own words. */
const LONGEST_QUOTE = MAX_MESSAGE_LENGTH - 2000;

/** Opens set-up after an install from a store. A build that is loaded unpacked may be in a script's browser. */
export function listenToInstall(): void {
  browser.runtime.onInstalled.addListener(async ({ reason }) => {
    const isFromStore = reason === 'install' && (await browser.management.getSelf()).installType === 'normal';
    if (isFromStore) await browser.runtime.openOptionsPage();
  });
}

/** A choice in the menu only fills the task box. Text from a page is sent when the user has seen it and sends it. */
export function listenToMenu(starting: Promise<Host>): void {
  const create = async () => {
    await browser.contextMenus.removeAll();
    for (const [context, title] of Object.entries(MENU) as [keyof typeof MENU, string][]) {
      const documentUrlPatterns = ['http://*/*', 'https://*/*'];
      browser.contextMenus.create({
        id: context,
        contexts: [context],
        title: browser.i18n.getMessage(title),
        documentUrlPatterns,
      });
    }
  };
  browser.runtime.onInstalled.addListener(create);
  // The browser's language may have changed.
  browser.runtime.onStartup.addListener(create);

  browser.contextMenus.onClicked.addListener(async (click, tab) => {
    if (tab?.windowId === undefined) return;
    await Promise.all([openPanel(tab.windowId), offer(starting, tab.windowId, quoteOf(click))]);
  });
}

function quoteOf({ menuItemId, selectionText = '', linkUrl = '' }: Menus.OnClickData): string {
  if (menuItemId === 'page') return '';
  if (menuItemId === 'link') return `${browser.i18n.getMessage('draftLink', linkUrl.slice(0, LONGEST_QUOTE))}\n`;
  return `${browser.i18n.getMessage('draftSelection', shorten(selectionText, LONGEST_QUOTE))}\n`;
}

export function listenToAddressBar(starting: Promise<Host>): void {
  // The panel opens only in the very turn of the key press, so the window is looked up while the user types.
  let windowId: number | undefined;
  void browser.omnibox.setDefaultSuggestion({ description: browser.i18n.getMessage('omniboxHint') });
  browser.omnibox.onInputChanged.addListener(async (_typed, suggest) => {
    // Firefox waits for suggestions.
    suggest([]);
    windowId = (await browser.windows.getLastFocused()).id;
  });

  browser.omnibox.onInputEntered.addListener(async (typed) => {
    // A browser that does not count this as a gesture leaves the panel closed, and the task runs all the same.
    openPanel(windowId ?? browser.windows.WINDOW_ID_CURRENT).catch(ignore);
    const [tab] = await browser.tabs.query({ active: true, lastFocusedWindow: true });
    const text = typed.trim();
    if (tab?.id === undefined || tab.windowId === undefined || !text) return;
    try {
      await (await starting).send({ tabId: tab.id, text, files: [], attachedTabs: [], allowedSites: [] });
    } catch {
      // Sending it from the task box will show why it was refused.
      await offer(starting, tab.windowId, text);
    }
  });
}

/** A click on the notice of a run that fell short leads to that run. */
export function listenToShortfalls(starting: Promise<Host>): void {
  browser.notifications.onClicked.addListener(async (notification) => {
    const shortfall = shortfallNamedBy(notification);
    if (!shortfall) return;
    const { windowId, conversation } = shortfall;
    // The window may be gone, and Firefox does not count this click as a gesture.
    await Promise.allSettled([
      openPanel(windowId),
      browser.windows.update(windowId, { focused: true }),
      starting.then(({ panels }) => panels.show(windowId, conversation)),
    ]);
  });
}

/** Puts text into a window's task box, for a new conversation unless the one there is busy. */
async function offer(starting: Promise<Host>, windowId: number, text: string): Promise<void> {
  const [{ runs, panels }, shown] = await Promise.all([starting, conversationOfWindow(windowId)]);
  if (shown && !runs.isBusy(shown)) await panels.show(windowId, undefined);
  await offerDraft(windowId, text);
}
