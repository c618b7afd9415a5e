// The background says things as data. The panel renders them in the user's language; the model and the command line get English.
import english from '../../public/_locales/en/messages.json';
import { Failure, messageOf } from '../lib/failure';
import type { UserText } from '../protocol/user-text';

export type MessageKey = keyof typeof english;

export const isMessageKey = (key: string): key is MessageKey => Object.hasOwn(english, key);

export function msg(key: MessageKey, ...values: (UserText | number | bigint)[]): UserText {
  return { key, values: values.map((value) => (typeof value === 'object' ? value : String(value))) };
}

export const joined = (parts: UserText[], separator = ', '): UserText => ({ parts, separator });

export const sentences = (...parts: (UserText | undefined)[]): UserText =>
  joined(
    parts.flatMap((part) => part || []),
    ' ',
  );

export function render(text: UserText, translate: (key: MessageKey, values: string[]) => string): string {
  if (typeof text === 'string') return text;
  const renderAll = (texts: UserText[] = []) => texts.map((each) => render(each, translate));
  if ('key' in text) {
    const values = renderAll(text.values);
    // A stored text may name a message that this release lacks.
    return isMessageKey(text.key) ? translate(text.key, values) : [text.key, ...values].join(' ');
  }
  const parts = renderAll(text.parts);
  // A full-width stop brings its own space.
  const gapAfter = (part: string) => (text.separator === ' ' && part.endsWith('。') ? '' : text.separator);
  return parts.map((part, index) => (index < parts.length - 1 ? part + gapAfter(part) : part)).join('');
}

export const inEnglish = (text: UserText): string =>
  render(text, (key, values) => english[key].message.replace(/\$(\d)/g, (_, place) => values[place - 1] ?? ''));

/** How an ending stores a text: in English for scripts that read the journal, and as data for the panel. */
export const asMessage = (text: UserText) => ({ message: inEnglish(text), localized: text });

/** A failure that the user may be shown. */
export class UserFailure extends Failure {
  constructor(readonly text: UserText) {
    super(inEnglish(text));
  }
}

export const explain = (error: unknown): UserText => (error instanceof UserFailure ? error.text : messageOf(error));
