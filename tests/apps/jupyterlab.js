import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheDirectory } from '../../cli/paths';
import { requireCondaProgram } from '../support/packages.js';
import { waitFor } from '../support/wait.js';
import { digestOf, newFolder, writeFiles } from './php.js';
import { startServer } from './server-process.js';

/** The text of a notebook file with these code cells. */
export const notebookOf = (...sources) =>
  JSON.stringify({
    cells: sources.map((source, i) => ({
      cell_type: 'code',
      id: `cell-${i}`,
      source,
      metadata: {},
      outputs: [],
      execution_count: null,
    })),
    metadata: { kernelspec: { name: 'python3', display_name: 'Python 3 (ipykernel)', language: 'python' } },
    nbformat: 4,
    nbformat_minor: 5,
  });

const FILES = {
  'notes.txt': 'The kettle is new.\n',
  'old.txt': 'No longer needed.\n',
  'sales.csv': 'month,units\nJanuary,12\nFebruary,30\n',
  'analysis.ipynb': notebookOf('units = [12, 30]', 'sum(units)'),
};

const OPTIONS = [
  '--no-browser',
  '--allow-root',
  '--ip=127.0.0.1',
  '--port=0',
  '--IdentityProvider.token=',
  '--FileContentsManager.delete_to_trash=False',
  '--ServerApp.terminado_settings={"shell_command":["bash","--noprofile","--norc"]}',
  // These three would call other servers.
  '--LabApp.news_url=None',
  '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
  '--LabApp.extension_manager=readonly',
];

/**
 * conda-forge's JupyterLab over a folder of `files`, with the members of `serveDokuWiki`'s result.
 * `work` is that folder, and `api` calls the server. Its page is at /lab.
 */
export async function serveJupyterLab(files = FILES) {
  const prefix = join(cacheDirectory(), 'jupyterlab');
  const program = requireCondaProgram(prefix, 'jupyter-lab', ['jupyterlab=4.6', 'ipykernel']);
  const folder = newFolder('jupyterlab');
  const work = join(folder, 'work');
  writeFiles(work, files);
  const env = { HOME: folder, PATH: `${prefix}/bin:/usr/bin:/bin`, LANG: 'C.UTF-8' };
  const server = await startServer(program, OPTIONS, /http:\/\/127\.0\.0\.1:([1-9]\d*)\/lab/, { cwd: work, env });
  const url = (path, host = 'localhost') => `http://${host}:${server.match[1]}${path}`;
  async function api(path, method = 'GET', body) {
    const headers = { cookie: '_xsrf=ab', 'x-xsrftoken': 'ab' };
    const response = await fetch(url(`/api/${path}`, '127.0.0.1'), { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`JupyterLab answered ${response.status} to ${method} ${path}`);
    return response.status === 204 ? undefined : response.json();
  }
  const drain = () => api('status');
  // It prints its address before it listens there.
  await waitFor(() => drain().catch(() => undefined));
  const app = {
    name: 'JupyterLab',
    folder,
    work,
    url,
    api,
    drain,
    async reset() {
      for (const { id } of await api('sessions')) await api(`sessions/${id}`, 'DELETE');
      for (const { name } of await api('terminals')) await api(`terminals/${name}`, 'DELETE');
      for (const name of readdirSync(work)) rmSync(join(work, name), { recursive: true });
      rmSync(join(folder, '.jupyter/lab'), { recursive: true, force: true });
      writeFiles(work, files);
      writeFiles(folder, {
        '.jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings':
          '{"fetchNews": "false"}',
      });
    },
    async state() {
      await drain();
      return digestOf(work, /^(?!.*\.ipynb_checkpoints).*\.\w+$/);
    },
    async close() {
      await server.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await app.reset();
  return app;
}
