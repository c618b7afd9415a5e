import { askUser } from './ask-user';
import { delegate } from './delegate';
import { find } from './find';
import { finish } from './finish';
import { handOver } from './hand-over';
import { navigate } from './navigate';
import { readPage } from './read-page';
import { remember } from './remember';
import { tabs } from './tabs';
import { wait } from './wait';
import { webSearch } from './web-search';

/** The operator has them all; the other roles have some. */
export const TOOLS = [readPage, find, navigate, tabs, wait, webSearch, remember, delegate, askUser, handOver, finish];
