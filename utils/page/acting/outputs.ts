import { shorten } from '../../lib/text';
import { PAGE_OUTPUTS } from '../../protocol/page-outputs';
import { MASK } from '../../safety/secrets/recognise';
import { redact, secretKindOfField } from '../dom/secrets';
import { tidy } from '../dom/text';
import { quoteValue } from '../dom/wording';
import { LIMITS } from './limits';

const LONGEST_OUTPUT = 2000;

const quoted = (text: string) => quoteValue(shorten(redact(text), LONGEST_OUTPUT));
const isInSecretField = (text: string) =>
  [...document.querySelectorAll('input')].some((field) => field.value === text && secretKindOfField(field));

const REPORTS: Record<keyof typeof PAGE_OUTPUTS, (text: string) => string> = {
  copied: (text) =>
    `The page copied ${quoted(text && isInSecretField(text) ? MASK : text)}. You have it here; it is not on the clipboard.`,
  windowWritten: (text) =>
    `The page tried to open a popup, which only a person can use, and wrote this into it: ${quoted(tidy(text))}.`,
  windowOpened: (origin) => `The page opened a window on ${quoted(origin)}. ${LIMITS.ownWindow}`,
  windowDetached: () => LIMITS.noOpener,
};

/** Returns a function that stops watching, and tells what the page copied or showed in a window of its own. */
export function watchForOutputs(): () => string {
  const reports = new Map<string, string>();
  const watch = new AbortController();
  for (const output of Object.keys(PAGE_OUTPUTS) as (keyof typeof PAGE_OUTPUTS)[]) {
    const note = (event: Event) => {
      const { detail } = event as CustomEvent<unknown>;
      reports.set(output, ` ${REPORTS[output](typeof detail === 'string' ? detail : '')}`);
    };
    window.addEventListener(PAGE_OUTPUTS[output], note, { signal: watch.signal });
  }
  return () => {
    watch.abort();
    return [...reports.values()].join('');
  };
}
