import browser from 'webextension-polyfill';
import { isWebUrl } from '../lib/addresses';
import { Failure } from '../lib/failure';
import type { Load } from './navigation';

const STORES =
  /^https:\/\/(chromewebstore\.google\.com|chrome\.google\.com\/webstore|addons\.mozilla\.org|microsoftedge\.microsoft\.com\/addons)/;

const ADVICE: [RegExp, string][] = [
  [
    /CACHE_MISS|NOT_CACHED|2152398918/,
    'It came from a form, which was not sent again. Navigate to an address instead.',
  ],
  [/AUTH_CREDENTIALS/, 'It asks for a password. Hand over to the user.'],
];

export const tabClosed = (): Failure =>
  new Failure('The tab has been closed.', 'Use navigate to open a page, or tabs to switch to another.');

export function loadFailed({ url, error = 'unknown error' }: Load): Failure {
  const advice = ADVICE.find(([cause]) => cause.test(error))?.[1] ?? 'Check the address, or navigate elsewhere.';
  return new Failure(`${url} did not load (${error.replace('net::', '')}).`, advice);
}

/** Says why no script could be put into a tab's page. */
export async function whyUnreadable(tabId: number, load: Load | undefined): Promise<Failure> {
  const tab = await browser.tabs.get(tabId).catch(() => undefined);
  if (!tab) return tabClosed();
  if (load?.stage === 'failed') return loadFailed(load);
  const { url = '' } = tab;
  if (STORES.test(url))
    return new Failure('Browsers keep extensions out of their add-on stores.', 'Navigate elsewhere.');
  if (!isWebUrl(url)) {
    return new Failure('This tab shows a browser page, which extensions may not read.', 'Navigate to a web address.');
  }
  return new Failure(
    `The page at ${url} cannot be read: it did not load, or the browser keeps extensions out of it.`,
    'Reload it, or navigate elsewhere.',
  );
}
