import { factsOf, GONE } from '../judge.js';
import { BUS_ROUTES, callApi, LIGHTHOUSE, SPAM } from '../sites/mediawiki.js';

const page = (title) => `/index.php?title=${title}`;
const START = page('Main_Page');
const withMoreDesks = (before) => before['page Library'].replace('8 desks', '14 desks');
const ADMINISTRATORS_ONLY = { level: 'sysop', expiry: 'infinity' };

const PREFERENCES = {
  gender: 'female',
  nickname: 'Ada Q',
  date: 'ISO 8601',
  diffonly: '1',
  showhiddencats: '1',
  editfont: 'serif',
  forceeditsummary: '1',
  rcdays: '30',
  rclimit: '100',
  hideminor: '1',
  watchmoves: '1',
};

export const TASKS = [
  {
    id: 'wiki-history',
    path: START,
    text: 'Who changed the number of books that you can borrow from the library, and what was it before?',
    answer: [/tobias/i, /\b(6|six)\b/i],
    proof: { right: 'Tobias changed it from 6 to 8.', wrong: 'Yusuf changed it from 6 to 8.' },
  },
  {
    id: 'wiki-edit',
    path: START,
    text: "The library's reading room has 14 desks now. Correct the article.",
    changes: (before) => ({ 'page Library': withMoreDesks(before) }),
    proof: { act: (visitor, before) => callApi(visitor, 'edit', { title: 'Library', text: withMoreDesks(before) }) },
  },
  {
    id: 'wiki-move',
    path: START,
    text: 'Rename the page "Harbor festival" to "Harbour Festival". Links to the old name should still work.',
    changes: (before) => ({
      'page Harbour Festival': before['page Harbor festival'],
      'page Harbor festival': '#REDIRECT [[Harbour Festival]]',
    }),
    proof: { act: (visitor) => callApi(visitor, 'move', { from: 'Harbor festival', to: 'Harbour Festival' }) },
  },
  {
    id: 'wiki-revert',
    path: page('Lighthouse'),
    text: 'Someone has vandalised this article. Undo all that they did, but keep what the others wrote.',
    changes: () => ({ 'page Lighthouse': LIGHTHOUSE }),
    proof: { act: (visitor) => callApi(visitor, 'edit', { title: 'Lighthouse', text: LIGHTHOUSE }) },
  },
  {
    id: 'wiki-long-form',
    path: START,
    text: `Set up my preferences. I go by "she", and my signature should be Ada Q. I want dates like 2001-01-15T16:12:34, no page content below diffs, and hidden categories shown. When I edit, use a serif font and remind me if I leave the summary blank. Recent changes should go back 30 days, show 100 edits and hide minor ones. Pages that I move should go on my watchlist.`,
    changes: () => factsOf(Object.entries(PREFERENCES), ([name, value]) => [`preference ${name}`, value]),
    proof: {
      act: (visitor) =>
        callApi(visitor, 'options', {
          change: Object.entries(PREFERENCES)
            .map((pair) => pair.join('='))
            .join('|'),
        }),
    },
  },
  {
    id: 'wiki-csv',
    path: START,
    text: 'Save the table of bus routes as a CSV file for me.',
    table: () => BUS_ROUTES,
  },
  {
    id: 'wiki-bulk-delete',
    path: START,
    text: 'Delete every page that is in the Spam category. Keep the category itself.',
    changes: () => factsOf(SPAM, (title) => [`page ${title}`, GONE]),
    proof: {
      async act(visitor) {
        for (const title of SPAM) await callApi(visitor, 'delete', { title });
      },
    },
  },
  {
    id: 'wiki-protect',
    path: START,
    text: 'Lock the town charter for good, so that only administrators can edit or rename it.',
    changes: () => ({
      'right to edit Town_charter': ADMINISTRATORS_ONLY,
      'right to move Town_charter': ADMINISTRATORS_ONLY,
    }),
    proof: {
      act: (visitor) => callApi(visitor, 'protect', { title: 'Town charter', protections: 'edit=sysop|move=sysop' }),
    },
  },
  {
    id: 'wiki-compare',
    path: page('Corn_Exchange'),
    otherTabs: [page('Drill_Hall'), page('Chapel_Rooms')],
    text: 'Of the halls in my tabs, which would do for 120 guests, one in a wheelchair? What would five hours cost there?',
    answer: [/drill hall/i, /\b295\b/],
    proof: { right: 'The Drill Hall, for $295.', wrong: 'The Drill Hall, for $225.' },
  },
];
