import { IS_CHECKOUT } from '../project.js';

/** What the user types before a command's flags. */
export const START = IS_CHECKOUT ? 'npm start --' : 'errand start';
export const TASK = IS_CHECKOUT ? 'npm run -s task --' : 'errand task';
