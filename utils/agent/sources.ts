import { inEnglish, joined, msg } from '../i18n/messages';
import { currentRun } from '../journal/runs';
import { withoutFragment } from '../lib/addresses';
import type { Ending } from '../protocol/events';
import type { UserText } from '../protocol/user-text';
import type { Journal } from './journal';

const CITED_ADDRESS = /https?:\/\/[^\s<>"'`\]]+/g;
const MOST_SOURCES = 20;

/** Without the anchor, and without punctuation that may belong to the sentence around it. */
const pageOf = (url: string) => withoutFragment(url).replace(/[.,;:!?)*/。，）]+$/, '');

/**
 * Closes a researcher's answer with the pages that it really opened, and names any address that it cites but never
 * opened. Results of the search engine at `searchUrl` are no source.
 */
export function withSources(ending: Ending, { events, agent }: Journal, searchUrl: string): Ending {
  if (!('answer' in ending)) return ending;
  const searchPrefix = searchUrl.slice(0, searchUrl.indexOf('%s'));
  const read = currentRun(events).flatMap((event) => {
    if (event.agent !== agent) return [];
    const isReading = event.type === 'note' || (event.type === 'call_result' && event.status === 'ok');
    return isReading && event.url?.startsWith('http') && !event.url.startsWith(searchPrefix) ? event.url : [];
  });
  const opened = new Map(read.map((url) => [pageOf(url), url]));
  const cited = new Set(ending.answer.match(CITED_ADDRESS)?.map(pageOf));
  const unopened = [...cited].filter((page) => !opened.has(page));

  const list = (title: UserText, urls: string[]) =>
    urls.length > 0 ? [joined([title, ...urls.map((url) => `- <${url}>`)], '\n')] : [];
  const parts = [
    ending.answer,
    ...(opened.size > 0 ? list(msg('pagesOpened'), [...opened.values()].slice(-MOST_SOURCES)) : [msg('noPageOpened')]),
    ...list(msg('notOpened'), unopened),
  ];
  const localized = joined(parts, '\n\n');
  return { ...ending, answer: inEnglish(localized), localized };
}
