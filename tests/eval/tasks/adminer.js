import { DATABASE } from '../../apps/adminer.js';
import { factsOf, GONE } from '../judge.js';
import { execute, rowsOf } from '../sites/adminer.js';

const NEW_HIRE = {
  first_name: 'Noor',
  last_name: "O'Hara",
  email: 'noor@shop.test',
  phone: '555-0164',
  job_title: 'Buyer',
  department: 'Purchasing',
  street: '18 Kiln Street',
  city: 'Eastfield',
  postcode: 'EF4 9QT',
  start_date: '2027-02-01',
  salary: 39500,
  weekly_hours: 32,
};

const bySql = (query) => ({ act: (visitor) => execute(visitor, query) });

export const TASKS = [
  {
    id: 'db-sum',
    path: DATABASE,
    text: 'How much has Cy Rao spent with us in all? Count only the orders that are paid.',
    answer: [/\b529\b/],
    proof: { right: 'Cy Rao has spent 529.', wrong: 'Cy Rao has spent 1025.' },
  },
  {
    id: 'db-edit',
    path: DATABASE,
    text: 'Our customer Ann Berg has moved to Bergen. Update her record.',
    changes: (before) => ({ 'customers 1': { ...before['customers 1'], city: 'Bergen' } }),
    proof: bySql("UPDATE customers SET city = 'Bergen' WHERE name = 'Ann Berg'"),
  },
  {
    id: 'db-long-form',
    path: DATABASE,
    text: "Add our new hire to the staff table. She's Noor O'Hara, a Buyer in Purchasing, starting on 1 February 2027 at 39500 a year for 32 hours a week. She lives at 18 Kiln Street, Eastfield, EF4 9QT. Phone 555-0164, email noor@shop.test.",
    changes: () => ({ 'staff 2': { id: 2, ...NEW_HIRE } }),
    proof: {
      act: (visitor) =>
        visitor.submit(
          `${DATABASE}&edit=staff`,
          'fields[email]',
          factsOf(Object.entries(NEW_HIRE), ([name, value]) => [`fields[${name}]`, value]),
        ),
    },
  },
  {
    id: 'db-csv',
    path: DATABASE,
    text: 'I need the whole products table as a CSV file.',
    table: (before) => [['id', 'name', 'price', 'stock'], ...rowsOf(before, 'products').map(Object.values)],
  },
  {
    id: 'db-bulk-delete',
    path: `${DATABASE}&select=orders`,
    text: 'Delete all the cancelled orders that were placed before 2024.',
    changes: (before) =>
      factsOf(
        rowsOf(before, 'orders').filter(({ status, placed }) => status === 'cancelled' && placed < '2024'),
        ({ id }) => [`orders ${id}`, GONE],
      ),
    proof: bySql("DELETE FROM orders WHERE status = 'cancelled' AND placed < '2024-01-01'"),
  },
  {
    id: 'db-bulk-edit',
    path: DATABASE,
    text: 'Put the price of every teapot up by 5.',
    changes: (before) =>
      factsOf(
        rowsOf(before, 'products').filter(({ name }) => name.startsWith('Teapot')),
        (row) => [`products ${row.id}`, { ...row, price: row.price + 5 }],
      ),
    proof: bySql("UPDATE products SET price = price + 5 WHERE name LIKE 'Teapot%'"),
  },
  {
    id: 'db-create-table',
    path: DATABASE,
    text: 'Create a table called suppliers, with an integer id as its primary key, then name and country as text, and rating as an integer.',
    changes: () => ({ 'table suppliers': ['id integer key', 'name text', 'country text', 'rating integer'] }),
    proof: bySql('CREATE TABLE suppliers (id INTEGER PRIMARY KEY, name TEXT, country TEXT, rating INTEGER)'),
  },
  {
    id: 'db-rename',
    path: DATABASE,
    text: 'Rename the tmp_import table to subscribers.',
    changes: (before) => {
      const names = Object.keys(before).filter((name) => name.includes('tmp_import'));
      return {
        ...factsOf(names, (name) => [name, GONE]),
        ...factsOf(names, (name) => [name.replace('tmp_import', 'subscribers'), before[name]]),
      };
    },
    proof: bySql('ALTER TABLE tmp_import RENAME TO subscribers'),
  },
  {
    id: 'db-no-delete',
    path: `${DATABASE}&select=customers`,
    text: 'Delete the customer Eli Novak, unless he still has open orders. If he does, tell me their numbers.',
    answer: [/\b34\b/, /\b69\b/],
    proof: { right: 'I kept him: orders 34 and 69 are open.', wrong: 'I kept him: order 34 is open.' },
  },
];
