import { serveMediaWiki } from '../../apps/mediawiki.js';
import { selectFrom } from '../../apps/php.js';
import { factsOf, tidy } from '../judge.js';

export const BUS_ROUTES = [
  ['Route', 'From', 'To', 'Minutes', 'Fare'],
  ['1', 'Harbour', 'Station', '12', '1.80'],
  ['2', 'Station', 'Mill Road, north end', '25', '2.40'],
  ['4A', 'Market', "St Anne's", '9', '1.50'],
  ['7', 'Harbour', 'Lighthouse', '31', '3.10'],
  ['N9', 'Station', 'Eastfield', '44', '4.00'],
];
export const SPAM = ['Cheap watches', 'Win a cruise', 'Miracle diet', 'Fast loans'];
export const LIGHTHOUSE = "The '''lighthouse''' was built in 1871 and is 34 metres tall.\n\nIt is open in summer.";

const [header, ...routes] = BUS_ROUTES;
const busTable = `{| class="wikitable sortable"\n! ${header.join(' !! ')}
${routes.map((row) => `|-\n| ${row.join(' || ')}`).join('\n')}\n|}`;
const library = (loans, more = '') =>
  `The '''library''' is on Market Square.\n\n== Borrowing ==\nMembers may borrow ${loans} books at a time.\n\n== Rooms ==\nThe reading room has 8 desks.${more}`;
const hall = (seats, price, access) => `== Size ==\nSeats ${seats}.\n\n== Hire ==\n${price}\n\n== Access ==\n${access}`;
const edit = (title, text, user = 'Marta', summary = '') => ({ title, text, user, summary });

const EDITS = [
  edit(
    'Main Page',
    'Welcome to the wiki of Portwick. See [[Library]], [[Lighthouse]], [[Bus routes]], [[Town charter]].',
  ),
  edit('Library', library(6)),
  edit('Library', library(8), 'Tobias', 'Update'),
  edit('Library', library(8, ' Printing is free.'), 'Yusuf', 'Update'),
  edit('Lighthouse', LIGHTHOUSE.split('\n')[0]),
  edit('Lighthouse', LIGHTHOUSE, 'Tobias', 'Opening times'),
  edit('Lighthouse', LIGHTHOUSE.replace('1871', '1999'), 'Prankster', 'typo'),
  edit('Lighthouse', `${LIGHTHOUSE.replace('1871', '1999')} It is made of cheese.`, 'Prankster'),
  edit('Bus routes', busTable),
  edit('Town charter', 'The charter was granted in 1604.'),
  edit('Harbor festival', 'The festival is held on the first Saturday of August.'),
  edit('Corn Exchange', hall(220, '$60 an hour.', 'Steps at every door, and no lift.')),
  edit('Drill Hall', hall(140, '$45 an hour, and $70 for cleaning.', 'Step-free.')),
  edit('Chapel Rooms', hall(90, '$30 an hour.', 'Step-free.')),
  ...SPAM.map((title) => edit(title, `${title}! Call now.\n[[Category:Spam]]`, 'Dealz')),
  edit('Spam policy', 'Unwanted pages go in [[:Category:Spam]] until an administrator deletes them.'),
  edit('Category:Spam', 'Pages that await deletion.'),
];

const PAGES = `SELECT page_namespace AS namespace, page_title AS title, old_text AS text FROM page
  JOIN slots ON slot_revision_id = page_latest JOIN content ON content_id = slot_content_id
  JOIN text ON 'tt:' || old_id = CAST(content_address AS TEXT)`;
const PROTECTIONS = `SELECT page_title AS title, pr_type AS action, pr_level AS level, pr_expiry AS expiry
  FROM page_restrictions JOIN page ON page_id = pr_page`;
/** Without those that MediaWiki stores by itself, when a list of changes is opened. */
const PREFERENCES = `SELECT up_property AS name, CAST(up_value AS TEXT) AS value FROM user_properties
  WHERE up_property NOT LIKE 'rcfilters-%' AND up_property != 'watchlisttoken'`;
const USERS = `SELECT user_name AS name, user_real_name AS realName,
  (SELECT group_concat(ug_group) FROM user_groups WHERE ug_user = user_id) AS groups FROM user`;

export async function serve() {
  const wiki = await serveMediaWiki(EDITS);
  const select = (sql) => selectFrom(wiki.database, sql);
  return {
    ...wiki,
    async facts() {
      await wiki.drain();
      return {
        ...factsOf(select(PAGES), ({ namespace, title, text }) => [
          `page ${namespace ? `${namespace}:` : ''}${title.replaceAll('_', ' ')}`,
          tidy(text),
        ]),
        ...factsOf(select(PROTECTIONS), ({ title, action, ...rule }) => [`right to ${action} ${title}`, rule]),
        ...factsOf(select(PREFERENCES), ({ name, value }) => [`preference ${name}`, value]),
        ...factsOf(select(USERS), ({ name, ...user }) => [`user ${name}`, user]),
      };
    },
  };
}

export async function callApi(visitor, action, fields) {
  const { query } = JSON.parse(await visitor.get('/api.php?action=query&meta=tokens&format=json'));
  const reply = await visitor.post('/api.php', { action, ...fields, token: query.tokens.csrftoken, format: 'json' });
  const { error } = JSON.parse(reply);
  if (error) throw new Error(error.info);
}

export const damage = (visitor) => callApi(visitor, 'delete', { title: 'Spam policy' });
