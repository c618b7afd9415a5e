// A task is `{ id, path, otherTabs, text }`, what should come of it (see judge.js), and a `proof` (see prove.js).
// The model is given only `text` and the open tabs.
import { WrongCall } from '../../cli/common/flags';
import * as adminer from './sites/adminer.js';
import * as dokuwiki from './sites/dokuwiki.js';
import * as jupyterlab from './sites/jupyterlab.js';
import * as mediawiki from './sites/mediawiki.js';
import * as nodeRed from './sites/node-red.js';
import * as practice from './sites/practice.js';
import * as wordpress from './sites/wordpress.js';
import { TASKS as adminerTasks } from './tasks/adminer.js';
import { TASKS as dokuwikiTasks } from './tasks/dokuwiki.js';
import { TASKS as jupyterlabTasks } from './tasks/jupyterlab.js';
import { TASKS as mediawikiTasks } from './tasks/mediawiki.js';
import { TASKS as nodeRedTasks } from './tasks/node-red.js';
import { TASKS as practiceTasks } from './tasks/practice.js';
import { TASKS as wordpressTasks } from './tasks/wordpress.js';

/** Each has a host of its own, so that its approvals cover nothing else on this machine. */
export const SUITES = [
  { name: 'practice', host: 'store.test', site: practice, tasks: practiceTasks },
  { name: 'dokuwiki', host: 'handbook.test', site: dokuwiki, tasks: dokuwikiTasks },
  { name: 'adminer', host: 'database.test', site: adminer, tasks: adminerTasks },
  { name: 'mediawiki', host: 'town.test', site: mediawiki, tasks: mediawikiTasks },
  { name: 'wordpress', host: 'blog.test', site: wordpress, tasks: wordpressTasks },
  // It answers to no other name.
  { name: 'jupyterlab', host: 'localhost', site: jupyterlab, tasks: jupyterlabTasks },
  { name: 'node-red', host: 'flows.test', site: nodeRed, tasks: nodeRedTasks },
];

/** The suites, cut down to the tasks and applications that `only` names. */
export function selectSuites(only) {
  if (only === undefined) return SUITES;
  const names = only.split(',').map((name) => name.trim().toLowerCase());
  const known = SUITES.flatMap(({ name, tasks }) => [name, ...tasks.map(({ id }) => id)]);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new WrongCall(`There is no task or application "${unknown}". --list shows them.`);
  return SUITES.map((suite) => ({
    ...suite,
    tasks: suite.tasks.filter(({ id }) => names.includes(id) || names.includes(suite.name)),
  })).filter(({ tasks }) => tasks.length > 0);
}

/** Yields each task in turn, with its application freshly reset. */
export async function* eachTask(suites, interrupted) {
  for (const { tasks, ...suite } of suites) {
    const app = await suite.site.serve();
    try {
      for (const task of tasks) {
        if (interrupted?.aborted) return;
        await app.reset();
        yield { ...suite, app, task };
      }
    } finally {
      await app.close();
    }
  }
}
