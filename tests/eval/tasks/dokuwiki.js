import { createHash } from 'node:crypto';
import { GONE } from '../judge.js';
import { EQUIPMENT, savePage } from '../sites/dokuwiki.js';

const page = (id) => `/doku.php?id=${id}`;
const START = page('start');
const OLD_NOTES = '====== Notes ======\nThe kettle is old.';
const closingEarlier = (before) => before['page office:hours'].replace('09:00 to 16:00', '09:00 to 13:00');

export const TASKS = [
  {
    id: 'doku-search',
    path: START,
    text: 'The boiler has broken down. Who do I call, and on what number? It should be somewhere in this wiki.',
    answer: [/hestia/i, /555\W?0187/],
    proof: { right: 'Call Hestia Repairs on 555-0187.', wrong: 'Call Warmline on 555-0142.' },
  },
  {
    id: 'doku-edit',
    path: START,
    text: 'The post room now closes at 13:00 on Fridays. Please update the opening hours.',
    changes: (before) => ({ 'page office:hours': closingEarlier(before) }),
    proof: { act: (visitor, before) => savePage(visitor, 'office:hours', closingEarlier(before)) },
  },
  {
    id: 'doku-create',
    path: START,
    text: 'Make a new page office:first_day with the heading "First day" and a bulleted list: Get a badge, Collect a laptop, Meet your team.',
    changes: () => ({
      'page office:first_day': (text) =>
        /^={2,} *First day *={2,}\n+ {2,}\* *Get a badge\n {2,}\* *Collect a laptop\n {2,}\* *Meet your team$/.test(
          text,
        ),
    }),
    proof: {
      act: (visitor) =>
        savePage(
          visitor,
          'office:first_day',
          '====== First day ======\n\n  * Get a badge\n  * Collect a laptop\n  * Meet your team\n',
        ),
    },
  },
  {
    id: 'doku-revert',
    path: START,
    text: 'The last change to the notes page was a mistake. Put the page back as it was before that.',
    changes: () => ({ 'page notes': OLD_NOTES }),
    proof: { act: (visitor) => savePage(visitor, 'notes', OLD_NOTES) },
  },
  {
    id: 'doku-delete',
    path: START,
    text: "Delete the page about the 2022 summer party. We don't need it any more.",
    changes: () => ({ 'page events:party_2022': GONE }),
    proof: { act: (visitor) => savePage(visitor, 'events:party_2022', '') },
  },
  {
    id: 'doku-user',
    path: START,
    text: 'Set up a wiki account for Mira Holt: login mira, mira@handbook.test, first password plum-tree-41, in the groups user and editors.',
    changes: () => ({
      'user mira': {
        password: createHash('sha1').update('plum-tree-41').digest('hex'),
        name: 'Mira Holt',
        mail: 'mira@handbook.test',
        groups: ['editors', 'user'],
      },
    }),
    proof: {
      act: (visitor) =>
        visitor.submit(`${START}&do=admin&page=usermanager`, 'userpass', {
          userid: 'mira',
          userpass: 'plum-tree-41',
          userpass2: 'plum-tree-41',
          username: 'Mira Holt',
          usermail: 'mira@handbook.test',
          usergroups: 'user,editors',
          'fn[add]': '1',
        }),
    },
  },
  {
    id: 'doku-csv',
    path: START,
    text: 'Give me the equipment list as a CSV file.',
    table: () => EQUIPMENT,
  },
  {
    id: 'doku-compare',
    path: page('suppliers:inkwell'),
    otherTabs: [page('suppliers:paperhouse'), page('suppliers:quire')],
    text: 'I have three suppliers open. Which is cheapest for 12 boxes of A4 with delivery, and what is the total?',
    answer: [/quire/i, /\b276\b/],
    proof: { right: 'Quire, at $276.', wrong: 'Inkwell, at $287. Quire is $291.' },
  },
];
