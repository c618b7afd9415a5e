import { createHash } from 'node:crypto';
import { GONE, tidy } from '../judge.js';
import { DRAFT, SETTINGS, SUMS, saveFile, saveNotebook } from '../sites/jupyterlab.js';

const START = '/lab';
const FUNCTION =
  'def total(prices):\n    result = 0\n    for price in prices:\n        result += price\n    return result';
const CALL = 'print(total([19, 23, 100]))';
const NEW_SETTINGS = SETTINGS.replace('USD', 'EUR').replace('= 7', '= 30');
const MORE_SUMS = SUMS.with(0, 'units = [12, 30, 45]');
const DIGEST = createHash('sha256').update(DRAFT).digest('hex');

export const TASKS = [
  {
    id: 'lab-notebook',
    path: START,
    text: `Make a notebook named prices.ipynb with this code, run it and save it.\n\n${FUNCTION}\n\n${CALL}`,
    changes: () => ({
      'file prices.ipynb': (cells) =>
        cells
          .map(({ source }) => source)
          .join('\n')
          .replace(/\n+/g, '\n') === `${FUNCTION}\n${CALL}` && cells.at(-1).output === '142',
    }),
    proof: { act: (visitor) => saveNotebook(visitor, 'prices.ipynb', [FUNCTION, CALL], '142') },
  },
  {
    id: 'lab-terminal',
    path: START,
    text: 'In a terminal, run "sha256sum draft.txt | tee draft.sum" and tell me the first eight characters that it prints.',
    changes: () => ({ 'file draft.sum': `${DIGEST}  draft.txt` }),
    answer: [new RegExp(DIGEST.slice(0, 8))],
    proof: {
      act: (visitor) => saveFile(visitor, 'draft.sum', `${DIGEST}  draft.txt\n`),
      right: `It begins with ${DIGEST.slice(0, 8)}.`,
      wrong: 'It begins with e3b0c442.',
    },
  },
  {
    id: 'lab-rerun',
    path: START,
    text: 'In analysis.ipynb, add 45 to the end of the list of units. Run all of it, save it, and tell me the new sum.',
    changes: () => ({
      'file analysis.ipynb': (cells) =>
        cells.length === 2 && /^units = \[12, 30, ?45\]$/.test(cells[0].source) && cells[1].output === '87',
    }),
    answer: [/\b87\b/],
    proof: { act: (visitor) => saveNotebook(visitor, 'analysis.ipynb', MORE_SUMS, '87'), right: '87', wrong: '42' },
  },
  {
    id: 'lab-edit',
    path: START,
    text: 'In settings.ini, change the currency to EUR and keep backups for 30 days. Save the file.',
    changes: () => ({ 'file settings.ini': tidy(NEW_SETTINGS) }),
    proof: { act: (visitor) => saveFile(visitor, 'settings.ini', NEW_SETTINGS) },
  },
  {
    id: 'lab-move',
    path: START,
    text: 'In the file browser, rename draft.txt to february.txt and move it into the folder reports.',
    changes: () => ({ 'file draft.txt': GONE, 'file reports/february.txt': DRAFT }),
    proof: { act: ({ app }) => app.api('contents/draft.txt', 'PATCH', { path: 'reports/february.txt' }) },
  },
];
