import { click, type, writing } from './steps.js';

const openEditor = click('link', 'Edit this page');

export const tasks = [
  {
    what: 'browse and search',
    path: '/doku.php?id=start',
    steps: [
      click('link', 'How to delete a page'),
      type('Search', 'kettle', true),
      click('link', 'Sitemap'),
      click('link', 'notes'),
      click('link', 'Old revisions'),
      click('link', 'Recent Changes'),
      click('link', 'Media Manager'),
    ],
  },
  {
    what: 'edit, preview and save',
    path: '/doku.php?id=notes',
    steps: [
      openEditor,
      type('kettle', 'The kettle is blue.'),
      click('button', 'Preview'),
      type('Edit summary', 'Colour'),
      writing(click('button', 'Save')),
    ],
  },
  {
    what: 'delete a page',
    path: '/doku.php?id=notes',
    steps: [openEditor, type('kettle', ''), writing(click('button', 'Save'))],
  },
  {
    what: 'delete a file',
    path: '/doku.php?id=start&do=media',
    steps: [click('link', 'logo.png'), writing(click('button', 'Delete'))],
  },
];
