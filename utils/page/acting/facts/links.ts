import type { Move } from '../../../protocol/intent';
import { RETURN_PARAMETER } from '../../../safety/requests/url-words';
import type { Refs } from '../../dom/refs';
import { searchIn } from '../../dom/searches';
import { activation } from './moves';

const MOST_LINKS = 5;

/** The page's links to an address. What they say of it holds however it is opened. */
export function linksTo(address: string, refs: Refs): Move[] {
  const { origin } = new URL(address);
  const wanted = essenceOf(address);
  return searchIn<HTMLAnchorElement>(document, 'a[href]')
    .filter((link) => link.origin === origin && essenceOf(link.href) === wanted)
    .slice(0, MOST_LINKS)
    .map((link) => activation(link, refs));
}

/** Without a last slash, and without the way back. */
function essenceOf(address: string): string {
  const { pathname, searchParams, hash } = new URL(address);
  const query = [...searchParams].filter(([name]) => !RETURN_PARAMETER.test(name)).sort();
  return JSON.stringify([pathname.replace(/\/$/, ''), query, hash]);
}
