// Tells a user who is elsewhere what a scheduled run came to.
import browser from 'webextension-polyfill';
import { render } from '../../i18n/messages';
import type { UserText } from '../../protocol/user-text';
import { showNotification } from '../alerts';

const SECTIONS = ['sectionRoutines', 'sectionWatches'] as const;

export async function notify(section: (typeof SECTIONS)[number], routine: string, text: UserText): Promise<void> {
  const message = render(text, browser.i18n.getMessage);
  await showNotification(`${section} ${routine} ${Date.now()}`, `Errand: ${routine}`, message);
}

/** Opens the part of the settings that a notification is about. Undefined if it is not one of these. */
export function followNotice(id: string): Promise<unknown> | undefined {
  const section = SECTIONS.find((each) => id.startsWith(`${each} `));
  return section && browser.tabs.create({ url: browser.runtime.getURL(`/options.html#${section}`) });
}
