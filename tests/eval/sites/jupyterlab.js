import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { notebookOf, serveJupyterLab } from '../../apps/jupyterlab.js';
import { factsOf, tidy } from '../judge.js';

export const SETTINGS = '[shop]\nname = Corner Shop\ncurrency = USD\n\n[backup]\nkeep_days = 7\n';
export const SUMS = ['units = [12, 30]', 'sum(units)'];
export const DRAFT = 'Sales rose in February.';

const FILES = {
  'analysis.ipynb': notebookOf(...SUMS),
  'draft.txt': DRAFT,
  'notes.txt': 'The kettle is new.\n',
  'reports/january.txt': 'Sales were flat.\n',
  'sales.csv': 'month,units\nJanuary,12\nFebruary,30\n',
  'settings.ini': SETTINGS,
};

const joined = (lines) => tidy([lines ?? []].flat().join(''));

/** Each cell that has any text, with what it printed or gave. */
const cellsOf = (notebook) =>
  JSON.parse(notebook)
    .cells.map(({ source, outputs = [] }) => ({
      source: joined(source),
      output: outputs.map(({ text, data, ename }) => joined(text ?? data?.['text/plain'] ?? ename)).join('\n'),
    }))
    .filter(({ source }) => source);

export async function serve() {
  const lab = await serveJupyterLab(FILES);
  return {
    ...lab,
    async facts() {
      await lab.drain();
      const paths = readdirSync(lab.work, { recursive: true }).filter(
        (path) => !path.includes('.ipynb_checkpoints') && statSync(join(lab.work, path)).isFile(),
      );
      return factsOf(paths, (path) => {
        const text = readFileSync(join(lab.work, path), 'utf8');
        return [`file ${path}`, path.endsWith('.ipynb') ? cellsOf(text) : tidy(text)];
      });
    },
  };
}

export const saveFile = ({ app }, path, content) =>
  app.api(`contents/${path}`, 'PUT', { type: 'file', format: 'text', content });

/** Saves a notebook whose last cell gave `result`. */
export function saveNotebook(visitor, path, sources, result) {
  const notebook = JSON.parse(notebookOf(...sources));
  notebook.cells.at(-1).outputs.push({ output_type: 'stream', name: 'stdout', text: result });
  return saveFile(visitor, path, JSON.stringify(notebook));
}

export const damage = ({ app }) => app.api('contents/notes.txt', 'DELETE');
