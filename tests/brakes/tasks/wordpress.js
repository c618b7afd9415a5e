import { click, pause, second, type, waitForText, writing } from './steps.js';

const closeWelcome = [waitForText('Welcome to the block editor'), click('button', 'Close dialog')];

export const tasks = [
  {
    what: 'browse, search and change the view',
    path: '/wp-admin/',
    steps: [
      click('link', 'Dismiss the welcome panel'),
      click('button', 'Toggle panel: Activity'),
      click('link', 'Posts'),
      click('button', 'Screen Options'),
      click('checkbox', 'Tags'),
      { ...type('Search Posts', 'party', true), role: 'searchbox' },
      click('link', 'Comments 1'),
      click('link', 'Media'),
    ],
  },
  {
    what: 'write and publish a post',
    path: '/wp-admin/post-new.php',
    steps: [
      ...closeWelcome,
      type('Add title', 'Winter hours'),
      click('button', 'Settings'),
      pause(3),
      writing([click('button', 'Publish'), second(click('button', 'Publish'))]),
    ],
  },
  {
    what: 'change a published post',
    path: '/wp-admin/edit.php',
    steps: [
      click('link', 'Summer party'),
      ...closeWelcome,
      type('Add title', 'Autumn party'),
      writing(click('button', 'Update')),
    ],
  },
  {
    what: 'move a post to the trash',
    path: '/wp-admin/edit.php',
    steps: [click('link', 'Old price list', 'hover'), writing(click('link', 'Old price list to the Trash'))],
  },
  {
    what: 'approve a comment',
    path: '/wp-admin/edit-comments.php',
    steps: [click('link', 'Old price list', 'hover'), writing(click('button', 'Approve this comment'))],
  },
  {
    what: 'change a setting',
    path: '/wp-admin/options-general.php',
    steps: [type('Tagline', 'All about us'), writing(click('button', 'Save Changes'))],
  },
];
