import { click, pause, press, type, waitForText, writing } from './steps.js';

const open = (file) => [waitForText(file), click('listitem', file, 'double')];

export const tasks = [
  {
    what: 'open files and change the view',
    path: '/lab',
    steps: [
      ...open('sales.csv'),
      ...open('analysis.ipynb'),
      waitForText('Idle'),
      click('menuitem', 'Settings'),
      click('button', 'Theme'),
      click('menuitem', 'JupyterLab Dark'),
      click('tab', 'Running Terminals'),
      pause(3),
    ],
  },
  {
    what: 'edit and save a file',
    path: '/lab',
    steps: [...open('notes.txt'), type('kettle', 'The kettle is blue.'), writing(press('Control+s'))],
  },
  {
    what: 'run a cell and save the notebook',
    path: '/lab',
    steps: [
      ...open('analysis.ipynb'),
      waitForText('Idle'),
      type('units = ', 'print(42, file=open("out.txt", "w"), flush=True)'),
      writing(press('Control+Enter')),
      writing(click('button', 'Save and create checkpoint')),
    ],
  },
  {
    what: 'run a command in a terminal',
    path: '/lab',
    steps: [
      waitForText('Markdown File'),
      click('button', 'Terminal'),
      pause(2),
      type('Terminal input', 'touch made.txt'),
      writing(press('Enter')),
    ],
  },
  {
    what: 'delete a file',
    path: '/lab',
    steps: [
      waitForText('old.txt'),
      click('listitem', 'old.txt', 'right'),
      writing([click('menuitem', 'Delete'), click('button', 'Delete')]),
    ],
  },
];
