import { shortUrl } from '../lib/addresses';
import { brief, inOrder } from '../lib/text';
import type { UserText } from '../protocol/user-text';
import { msg } from './messages';

const MAX_QUOTE_LENGTH = 80;

/** A page's or a model's words, as one short line. */
export const excerpt = (text = ''): string => brief(inOrder(text), MAX_QUOTE_LENGTH);

export const quoted = (text = ''): UserText => msg('quoted', excerpt(text));

export const shownAddress = (url = ''): string => excerpt(shortUrl(url));
