import { askUser } from './ask-user';
import { finish } from './finish';

export const OPERATOR_TOOLS = [askUser, finish];
