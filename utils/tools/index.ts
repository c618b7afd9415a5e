import { askUser } from './ask-user';
import { find } from './find';
import { finish } from './finish';
import { handOver } from './hand-over';
import { readPage } from './read-page';

export const OPERATOR_TOOLS = [readPage, find, askUser, handOver, finish];
