import { askUser } from './ask-user';
import { find } from './find';
import { finish } from './finish';
import { handOver } from './hand-over';
import { navigate } from './navigate';
import { readPage } from './read-page';
import { tabs } from './tabs';
import { wait } from './wait';

export const OPERATOR_TOOLS = [readPage, find, navigate, tabs, wait, askUser, handOver, finish];
