import type { Move } from '../../../protocol/intent';
import { isWayBack } from '../../../safety/requests/url-words';
import { matches } from '../../dom/members';
import type { Refs } from '../../dom/refs';
import { searchIn } from '../../dom/searches';
import { activation } from './moves';

const MOST_LINKS = 5;
/** A script turns a click on such a link into another request. Its address alone only shows the record. */
const SENDS_FORM = '[data-method], [data-turbo-method]';

/** The page's links to an address. What they say of it holds however it is opened. */
export function linksTo(address: string, refs: Refs): Move[] {
  const { origin } = new URL(address);
  const wanted = essenceOf(address);
  return searchIn<HTMLAnchorElement>(document, 'a[href]')
    .filter((link) => link.origin === origin && !matches(link, SENDS_FORM) && essenceOf(link.href) === wanted)
    .slice(0, MOST_LINKS)
    .map((link) => activation(link, refs));
}

/** Without a last slash, and without the way back. */
function essenceOf(address: string): string {
  const { pathname, searchParams, hash } = new URL(address);
  const query = [...searchParams].filter((parameter) => !isWayBack(parameter)).sort();
  return JSON.stringify([pathname.replace(/\/$/, ''), query, hash]);
}
