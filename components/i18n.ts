import browser from 'webextension-polyfill';
import { type MessageKey, render } from '../utils/i18n/messages';
import type { UserText } from '../utils/protocol/user-text';

export type { MessageKey };

/** The message in the browser's language, with `$1`, `$2`… filled in. */
export function t(key: MessageKey, ...values: (string | number)[]): string {
  return browser.i18n.getMessage(key, values.map(String));
}

export const localize = (text: UserText): string => render(text, (key, values) => t(key, ...values));
