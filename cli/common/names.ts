import { IS_CHECKOUT } from '../project.js';

/** What the user types before a command's flags. */
export const START = IS_CHECKOUT ? 'npm start --' : 'errand start';
export const TASK = IS_CHECKOUT ? 'npm run -s task --' : 'errand task';
export const MCP = IS_CHECKOUT ? 'npm run -s mcp --' : 'errand mcp';
export const DOCTOR = IS_CHECKOUT ? 'npm run -s doctor' : 'errand doctor';
