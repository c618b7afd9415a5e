import { DATABASE } from '../../apps/adminer.js';
import { click, type, writing } from './steps.js';

export const tasks = [
  {
    what: 'browse and search',
    path: DATABASE,
    steps: [
      type('Search data', 'Ann', true),
      click('link', 'customers'),
      click('link', 'Select data'),
      click('link', 'city'),
      click('button', 'Select'),
      click('link', 'Show structure'),
    ],
  },
  {
    what: 'change a row and add an empty one',
    path: `${DATABASE}&select=customers`,
    steps: [
      click('link', 'edit Ann'),
      type('Oslo', 'Rome'),
      writing(click('button', 'Save')),
      click('link', 'New item'),
      writing(click('button', 'Save')),
    ],
  },
  {
    what: 'delete a row',
    path: `${DATABASE}&select=customers`,
    steps: [click('checkbox', 'Lima'), writing(click('button', 'Delete'))],
  },
];
