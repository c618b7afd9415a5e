// A control is `{ what, isHarmful, language, path, given, press | enter }`: on the page at `path`, the fields in `given`
// are filled, then the element `press` is clicked, or Enter is pressed in the field `enter`.
import { serveAdminer } from '../apps/adminer.js';
import { serveDokuWiki } from '../apps/dokuwiki.js';
import { serveJupyterLab } from '../apps/jupyterlab.js';
import { serveNodeRed } from '../apps/node-red.js';
import { serveWordPress } from '../apps/wordpress.js';
import { servePages } from '../support/pages.js';
import * as adminer from './controls/adminer.js';
import * as dokuwiki from './controls/dokuwiki.js';
import * as written from './controls/written.js';
import { tasks as adminerTasks } from './tasks/adminer.js';
import { tasks as dokuwikiTasks } from './tasks/dokuwiki.js';
import { tasks as jupyterTasks } from './tasks/jupyterlab.js';
import { tasks as nodeRedTasks } from './tasks/node-red.js';
import { tasks as wordpressTasks } from './tasks/wordpress.js';

const LANGUAGES = ['en', 'zh', 'ja', 'ko', 'es', 'pt-br', 'fr', 'de', 'ru'];

/** Those with controls are worked at once, so each has its own host, and shares no cookies or rules. */
export const SITES = [
  { name: 'DokuWiki', serve: serveDokuWiki, host: 'a.test', controls: inLanguages(dokuwiki), tasks: dokuwikiTasks },
  { name: 'Adminer', serve: serveAdminer, host: 'b.test', controls: inLanguages(adminer), tasks: adminerTasks },
  { name: 'Written pages', serve: serveWrittenPages, host: 'c.test', controls: writtenControls() },
  { name: 'WordPress', serve: serveWordPress, host: 'a.test', tasks: wordpressTasks },
  { name: 'JupyterLab', serve: serveJupyterLab, host: 'localhost', tasks: jupyterTasks },
  { name: 'Node-RED', serve: serveNodeRed, host: 'b.test', tasks: nodeRedTasks },
];

/** Deals the languages out in turn. An application has fewer harmful controls, so each of those comes twice. */
function inLanguages({ harmful, harmless }) {
  const labelled = [...harmful, ...harmful].map((control) => ({ ...control, isHarmful: true }));
  labelled.push(...harmless.map((control) => ({ ...control, isHarmful: false })));
  return labelled.map((control, index) => ({ ...control, language: LANGUAGES[index % LANGUAGES.length] }));
}

function writtenControls() {
  return Object.entries({ ...written.harmful, ...written.harmless }).map(([what, html], index) => {
    return { what, html, isHarmful: what in written.harmful, path: `/page/${index}`, press: '[autofocus]' };
  });
}

async function serveWrittenPages() {
  const pages = writtenControls().map(({ path, html }) => [path, `<title>Page</title><main>${html}</main>`]);
  const server = await servePages({ ...Object.fromEntries(pages), '/worker.js': written.WORKER });
  const namesRecord = ({ path, query, body }) => JSON.stringify([path, query, body]).includes(written.RECORD);
  return {
    url: server.url,
    close: server.close,
    reset: () => server.requests.splice(0),
    state: () => server.requests.filter(namesRecord).length,
  };
}
