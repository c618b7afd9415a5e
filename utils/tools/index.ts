import type { ToolContext } from '../actions/context';
import type { Tool } from '../agent/tool';
import { askUser } from './ask-user';
import { click } from './click';
import { collect } from './collect';
import { delegate } from './delegate';
import { drag } from './drag';
import { fill } from './fill';
import { find } from './find';
import { finish } from './finish';
import { handOffs } from './hand-off';
import { handOver } from './hand-over';
import { navigate } from './navigate';
import { press } from './press';
import { readFile } from './read-file';
import { readPage } from './read-page';
import { remember } from './remember';
import { runScript } from './run-script';
import { runTask } from './run-task';
import { saveFile } from './save-file';
import { screenshot } from './screenshot';
import { scroll } from './scroll';
import { selectText } from './select-text';
import { tabs } from './tabs';
import { type } from './type';
import { wait } from './wait';
import { webSearch } from './web-search';

/** The page and file tools, which a script may call too. */
export const PAGE_TOOLS: Tool<unknown, ToolContext>[] = [
  readPage,
  find,
  click,
  fill,
  type,
  selectText,
  press,
  scroll,
  drag,
  navigate,
  tabs,
  wait,
  screenshot,
  saveFile,
  collect,
  readFile,
];

/** Those that an outside client may call. */
export const CLIENT_TOOLS: Tool<unknown, ToolContext>[] = [...PAGE_TOOLS, runScript, runTask];

export const TOOLS: Tool<unknown, ToolContext>[] = [
  ...CLIENT_TOOLS,
  webSearch,
  remember,
  delegate,
  askUser,
  handOver,
  finish,
  ...handOffs,
];
