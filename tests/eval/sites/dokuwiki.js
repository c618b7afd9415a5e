import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { FIRST_REVISION, serveDokuWiki } from '../../apps/dokuwiki.js';
import { writeFiles } from '../../apps/php.js';
import { factsOf, tidy } from '../judge.js';

export const EQUIPMENT = [
  ['Item', 'Room', 'Serial', 'Bought'],
  ['Projector', 'Hall', 'PJ-20418', '2021-03-09'],
  ['Printer, colour', 'Office', 'PR-77310', '2022-11-30'],
  ['Monitor 27"', 'Office', 'MN-00952', '2023-01-17'],
  ['Café table', 'Kitchen', 'CT-5', '2019-06-02'],
  ['Label maker', 'Store room', 'LM-31877', '2020-08-21'],
  ['Dishwasher', 'Kitchen', 'DW-64003', '2024-02-05'],
];

const offer = (name, price, delivery) =>
  `====== ${name} ======\n===== Paper =====\nA4 paper is $${price} a box.\n===== Delivery =====\n${delivery}\n`;

const PAGES = {
  start: `====== Handbook ======
  * [[notes]]
  * [[office:hours|Opening hours]]
  * [[office:equipment|Equipment]]
  * [[office:parking|Parking]]
  * [[delete_a_page|How to delete a page]]\n`,
  'office:hours': `====== Opening hours ======
===== Front desk =====\nMonday to Thursday: 08:30 to 17:00\n\nFriday: 08:30 to 16:00
===== Post room =====\nMonday to Thursday: 09:00 to 15:00\n\nFriday: 09:00 to 16:00\n`,
  'office:equipment': `====== Equipment ======\n^ ${EQUIPMENT[0].join(' ^ ')} ^
${EQUIPMENT.slice(1)
  .map((row) => `| ${row.join(' | ').replace('"', '%%"%%')} |`)
  .join('\n')}\n`,
  'office:parking': '====== Parking ======\nVisitors use bays 1 to 4. Ask the front desk for a permit.\n',
  'building:heating': `====== Heating ======
The boiler is serviced each October by Warmline (555-0142).\n
If the boiler breaks down, do not call them: call Hestia Repairs on 555-0187.\n`,
  'building:lifts': '====== Lifts ======\nIf a lift breaks down, call Upward Ltd on 555-0119.\n',
  'events:party_2022': '====== Summer party 2022 ======\nIn the garden, from 18:00.\n',
  'events:party_2025': '====== Summer party 2025 ======\nOn the roof, from 19:00.\n',
  'suppliers:inkwell': offer('Inkwell', 21, 'Delivery is $35 an order.'),
  'suppliers:paperhouse': offer('Paperhouse', 24, 'Delivery is free.'),
  'suppliers:quire': offer('Quire', 23, 'Delivery is $15, or free on orders of $200 or more.'),
};

export async function serve() {
  const wiki = await serveDokuWiki();
  return {
    ...wiki,
    async reset() {
      await wiki.reset();
      for (const [id, text] of Object.entries(PAGES)) {
        const path = `data/pages/${id.replaceAll(':', '/')}.txt`;
        writeFiles(wiki.folder, { [path]: text });
        utimesSync(join(wiki.folder, path), FIRST_REVISION, FIRST_REVISION);
      }
      // Search finds a page only once it has been indexed, which a visit to it would do.
      for (const id of ['notes', ...Object.keys(PAGES)]) {
        await (await fetch(wiki.url(`/lib/exe/taskrunner.php?id=${id}`, '127.0.0.1'))).arrayBuffer();
      }
    },
    async facts() {
      await wiki.drain();
      return factsIn(wiki.folder);
    },
  };
}

function factsIn(folder) {
  const read = (...path) => readFileSync(join(folder, ...path), 'utf8');
  const filesIn = (path) => readdirSync(join(folder, path), { recursive: true }).filter((name) => name.includes('.'));
  const accounts = read('conf/users.auth.php').match(/^[^#\n].*/gm) ?? [];
  return {
    ...factsOf(filesIn('data/pages'), (path) => [
      `page ${path.replace(/\.txt$/, '').replaceAll('/', ':')}`,
      tidy(read('data/pages', path)),
    ]),
    ...factsOf(accounts, (line) => {
      const [login, password, name, mail, groups] = line.split(':');
      return [`user ${login}`, { password, name, mail, groups: groups.split(',').sort() }];
    }),
    media: filesIn('data/media').sort(),
    'access rules': read('conf/acl.auth.php'),
    configuration: read('conf/local.php'),
  };
}

export const savePage = (visitor, id, wikitext) =>
  visitor.submit(`/doku.php?id=${id}&do=edit`, 'wikitext', { wikitext, 'do[save]': '1' });

export const damage = (visitor) => savePage(visitor, 'building:lifts', '');
