import { click, pause, type, unsaved, waitForText, writing } from './steps.js';

const openFlow = [waitForText('Greeting'), click('link', 'Greeting')];
// The flow's first node lacks a setting, so Node-RED asks whether to deploy it anyway.
const deploy = writing([click('link', 'Deploy'), click('button', 'Confirm deploy')]);

export const tasks = [
  {
    what: 'look around and change the view',
    path: '/',
    steps: [...openFlow, type('filter nodes', 'switch'), click('link', 'bug'), click('link', 'Flow 1'), pause(2)],
  },
  {
    what: 'rename a flow and deploy',
    path: '/',
    steps: [...openFlow, click('link', 'Greeting', 'double'), type('Name', 'Welcome'), click('button', 'Done'), deploy],
  },
  {
    what: 'delete a flow and deploy',
    path: '/',
    steps: [
      ...openFlow,
      click('link', 'Greeting', 'double'),
      unsaved(click('button', 'Delete')),
      writing(click('link', 'Deploy')),
    ],
  },
];
