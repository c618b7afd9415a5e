// What a user does with the released build. It must go on working with that build, so it asks for nothing newer.
import { OpenPage } from '../../e2e/panel/open-page.js';
import { approveToEnd, play } from '../../e2e/routines/inn.js';

export const KEY = 'sk-from-the-old-build';
export const PASSWORD = 'correct-horse-7';

export const PAGES = {
  '/': `<h1>Bookings</h1><ul>${['Ann', 'Max']
    .map((guest) => `<li>${guest} <form method=post action=/delete/${guest}><button>Delete</button></form>`)
    .join('')}</ul>`,
  '/new': `<form method=post action=/guests>
    <label>Guest <input name=guest></label> <label><input type=checkbox name=breakfast> Breakfast</label>
    <button>Save</button></form>`,
  '/login': `<form method=post action=/session>
    <label>Password <input type=password name=password></label> <button>Log in</button></form>`,
  'POST /delete/Ann': '<p>The booking of Ann is gone</p>',
  'POST /guests': '<p>Booked</p>',
  'POST /session': '<p>Welcome</p>',
};

/** None is a default. */
export const SETTINGS = {
  limits: { steps: 40, minutes: 12, tokens: 900_000, dollars: 1.5, dailyDollars: 7 },
  instructions: 'Answer as an innkeeper of Łódź would.',
  grantedSites: ['c.test'],
  blockedSites: ['b.test'],
  readingEndpoints: ['https://inn.example/search'],
  guardrails: { blockedPatterns: ['payroll', '/salar(y|ies)/'], checkTask: false, scope: 'Bookings' },
  memories: [{ id: 'rooms', text: 'Room 7 has the sea view.' }],
  keepDays: 90,
  searchUrl: 'https://search.example/?q=%s',
};

/** Gives the ids of the conversations by what they hold, and the texts of the two files that the user saved. */
export async function useForAWhile(errand, site) {
  await errand.settings(SETTINGS);
  await errand.profile({ seesImages: true, price: { input: 2, cached: 1, output: 8 } }, KEY);
  await errand.command('saveSecret', { site: 'a.test', name: 'login', value: PASSWORD });

  const ids = {};
  for (const use of [deletion, denial, question, booking, failure]) ids[use.name] = await idOf(use(errand, site));
  await errand.command('renameConversation', { conversation: ids.question, title: 'Café list' });
  ids.login = await idOf(logIn(errand, site, 'Log in.'));

  const { routine } = await errand.command('routineFrom', { conversation: ids.booking });
  await errand.command('saveRoutine', { json: JSON.stringify({ ...routine, name: 'book' }) });
  await errand.command('setTriggers', { name: 'book', slot: 2, schedule: { kind: 'every', minutes: 600 } });
  ids.routine = await idOf(replay(errand, routine, { inputs: { guest: 'Cy' } }));
  ids.batch = await idOf(replay(errand, routine, { csv: 'guest\nDi\nEd' }));
  // Last, since it would put a card before each step above.
  await errand.settings({ mode: 'ask' });

  const options = await OpenPage.open(errand, 'options.html');
  const backup = await options.download(() => options.press('Back up'));
  await options.press('/book');
  const routineFile = await options.download(() => options.press('Export'));
  return { ids, backup: backup.text, routineFile: routineFile.text };
}

/** Leaves a run waiting for the approval of a delete. */
export async function leaveWaiting(errand, site) {
  const run = await errand.start(site.url(), { task: 'Delete the last booking.' });
  await run.call('click', { ref: run.ref('button', 'Delete', { after: 'Max' }) });
  await run.card();
  return run;
}

export async function logIn(errand, site, task) {
  const run = await errand.start(site.url('/login', 'a.test'), { task, approveAll: true });
  await run.call('fill', { fields: [{ ref: run.ref('textbox', 'Password'), value: '{{login}}' }], submit: true });
  await run.finish();
  return run;
}

export async function replay(errand, routine, params) {
  const run = await play(errand, routine, params);
  await approveToEnd(run);
  return run;
}

/** Waits until nothing more can be added to the run's journal. */
async function idOf(running) {
  const run = await running;
  await run.idle();
  return run.conversation.id;
}

async function deletion(errand, site) {
  const run = await errand.start(site.url(), { task: 'Delete the booking of Ann.' });
  await run.call('click', { ref: run.ref('button', 'Delete', { after: 'Ann' }) });
  await run.approve();
  await run.finish('Ann is no longer booked.');
  return run;
}

async function denial(errand, site) {
  const run = await errand.start(site.url(), { task: 'Delete the booking of Max.' });
  await run.call('click', { ref: run.ref('button', 'Delete', { after: 'Max' }) });
  await run.deny('Keep Max until Friday');
  await run.finish('Max stays.');
  return run;
}

async function question(errand, site) {
  const files = [{ name: 'note.txt', type: 'text/plain', base64: btoa('Ring Ann') }];
  const run = await errand.start(site.url(), { task: 'List the guests.', files });
  await run.call('ask_user', { question: 'For which day?', choices: ['Monday', 'Tuesday'] });
  await run.answer({ choice: 'reply', text: 'Tuesday' });
  await run.call('screenshot');
  await run.call('save_file', { name: 'guests.csv', content: 'guest,town\nBo,Łódź' });
  await run.finish('Here is the list.');
  return run;
}

async function booking(errand, site) {
  const run = await errand.start(site.url('/new'), { task: 'Book Ada, with breakfast.', approveAll: true });
  const fields = [
    { ref: run.ref('textbox', 'Guest'), value: 'Ada' },
    { ref: run.ref('checkbox', 'Breakfast'), value: 'true' },
  ];
  await run.call('fill', { fields, submit: true });
  await run.finish('Ada is booked.');
  return run;
}

async function failure(errand, site) {
  const run = await errand.start(site.url(), { task: 'Count the rooms.' });
  await run.reply({ status: 401, error: 'This key has been suspended.' });
  await run.ended();
  return run;
}
