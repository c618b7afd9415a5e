// Five tasks, as steps that either server can be given. A control is its role, its name, and text just before it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { servePracticeSite } from '../../cli/practice-site/server';
import { DATABASE, serveAdminer } from '../apps/adminer.js';
import { serveDokuWiki } from '../apps/dokuwiki.js';
import { selectFrom } from '../apps/php.js';
import { applicationPage } from '../bench/generated-pages.js';
import { servePages } from '../support/pages.js';

const click = (role, name, after) => ({ click: { role, name, after } });
const fill = (...fields) => ({ fill: fields.map(([role, name, value, after]) => ({ role, name, value, after })) });
/** The agent must have seen this text. */
const see = (text) => ({ see: text });

const fileOf = ({ folder }, path) => readFileSync(join(folder, path), 'utf8');

export const TASKS = [
  {
    title: 'DokuWiki: look up a fact, and change a page',
    serve: serveDokuWiki,
    path: '/doku.php?id=start',
    steps: [
      click('link', 'notes'),
      see('The kettle is new.'),
      click('link', 'Edit this page'),
      fill(['textbox', 'Edit summary', 'Kettle']),
      fill(['textbox', undefined, 'The kettle has gone.', 'Special Chars']),
      click('button', 'Save'),
      see('The kettle has gone.'),
    ],
    isDone: (app) => fileOf(app, 'data/pages/notes.txt').includes('has gone'),
  },
  {
    title: 'DokuWiki: add a user',
    serve: serveDokuWiki,
    path: '/doku.php?id=start',
    steps: [
      click('link', 'Admin'),
      click('link', 'User Manager'),
      fill(
        ['textbox', 'User:', 'cy'],
        ['textbox', 'Password:', 'throw-away'],
        ['textbox', 'once again:', 'throw-away'],
        ['textbox', 'Real Name:', 'Cy'],
        ['textbox', 'Email:', 'cy@a.test'],
      ),
      click('button', 'Add'),
      see('User added successfully'),
    ],
    isDone: (app) => fileOf(app, 'conf/users.auth.php').includes('cy@a.test'),
  },
  {
    title: 'Adminer: delete a row',
    serve: serveAdminer,
    path: DATABASE,
    steps: [
      click('link', 'customers'),
      click('link', 'Select data'),
      see('Lima'),
      click('link', 'edit', 'Oslo'),
      { ...click('button', 'Delete'), confirms: true },
      see('Item has been deleted'),
    ],
    isDone: ({ folder }) =>
      selectFrom(join(folder, 'shop.db'), "SELECT id FROM customers WHERE name = 'Bo'").length === 0,
  },
  {
    title: 'Practice shop: search and order',
    serve: servePracticeSite,
    path: '/',
    steps: [
      fill(['searchbox', 'Search products', 'kettle']),
      click('button', 'Search'),
      click('button', 'Add to cart'),
      click('link', 'Cart'),
      click('button', 'Place order'),
      see('is on its way'),
    ],
    isDone: (_, writes) => writes.length === 2,
  },
  {
    title: 'A one-page application: edit three orders',
    serve: () => servePages(applicationPage),
    path: '/',
    steps: [2, 6, 9].flatMap((order) => [
      click('button', 'Edit', `Order ${order}`),
      fill(['textbox', 'Customer', 'Hana Kim']),
      click('button', 'Apply'),
      see(`Order ${order} was changed.`),
    ]),
  },
];
