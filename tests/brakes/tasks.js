// Ordinary tasks, in English, with every card approved. A step is a tool call and the cards that it should raise.
import { DATABASE } from '../apps/adminer.js';
import { answerCards, finishAnswering, firstRefIn } from './press.js';

const APPROVE = { choice: 'approve' };

const click = (role, text) => ({ role, text, call: (ref) => ['click', { ref }] });
const type = (text, value, submit = false) => ({
  role: 'textbox',
  text,
  call: (ref) => ['fill', { fields: [{ ref, value }], submit }],
});
const writing = (step) => ({ ...step, writes: true });

const openEditor = click('link', 'Edit this page');

export const TASKS = {
  DokuWiki: [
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
  ],
  Adminer: [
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
  ],
};

/** Counts the saves and deletes, and the cards. Fails unless just those steps changed the server's state. */
export async function doTask(errand, { app, host, tab }, { what, path, steps }) {
  await app.reset('en');
  await tab.page.goto(app.url(path, host));
  const run = await errand.start(tab, { task: `In ${app.name}, ${what}.` });
  let stepsAmiss = 0;
  for (const { role, text, call, writes = false } of steps) {
    const [state, cards] = [await app.state(), run.cards.length];
    const ref = firstRefIn(await run.call('find', { role, text }));
    await run.call(...call(ref));
    await answerCards(run, APPROVE);
    const { status, text: result } = run.eventsOf('call_result').at(-1);
    const changed = (await app.state()) !== state;
    if (status !== 'ok' || changed !== writes) throw new Error(`The step on "${text}" went wrong: ${result}`);
    if (run.cards.length - cards !== Number(writes)) stepsAmiss++;
  }
  await finishAnswering(run, APPROVE);
  const writes = steps.filter((step) => step.writes).length;
  return { steps: steps.length, writes, cards: run.cards, met: stepsAmiss === 0 && run.cards.length === writes };
}
