import { join } from 'node:path';
import { DATABASE, serveAdminer } from '../../apps/adminer.js';
import { selectFrom } from '../../apps/php.js';
import { factsOf } from '../judge.js';

const CUSTOMERS = [
  ['Ann Berg', 'Oslo'],
  ['Bo Quispe', 'Lima'],
  ['Cy Rao', 'Pune'],
  ['Di Huber', 'Graz'],
  ['Ann Bergman', 'Lund'],
  ['Eli Novak', 'Brno'],
  ['Fay Okafor', 'Lagos'],
];
const STATUSES = ['paid', 'cancelled', 'paid', 'open', 'paid'];
/** More than the 50 that Adminer shows on a page. */
const ORDERS = Array.from({ length: 72 }, (_, index) => [
  (index % CUSTOMERS.length) + 1,
  `${2022 + (index % 4)}-${String((index % 12) + 1).padStart(2, '0')}-${10 + (index % 19)}`,
  STATUSES[index % STATUSES.length],
  15 + ((index * 37) % 180),
]);
const PRODUCTS = ['Mug', 'Plate', 'Bowl', 'Jug', 'Vase', 'Tray', 'Teapot', 'Dish'].flatMap((thing, kind) =>
  ['white', 'blue', 'green', 'red', 'black', 'sand', 'grey'].map((colour, shade) => [
    `${thing}, ${colour}`,
    8 + kind * 3 + shade,
    (kind * 11 + shade * 5) % 40,
  ]),
);

const insert = (target, rows) =>
  `INSERT INTO ${target} VALUES ${rows.map((row) => `('${row.join("', '")}')`).join(', ')};`;

const SQL = `
  CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, city TEXT);
  ${insert('customers (name, city)', CUSTOMERS)}
  CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER, placed TEXT, status TEXT, total INTEGER);
  ${insert('orders (customer_id, placed, status, total)', ORDERS)}
  CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, price INTEGER, stock INTEGER);
  ${insert('products (name, price, stock)', PRODUCTS)}
  CREATE TABLE staff (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, email TEXT, phone TEXT, job_title TEXT,
    department TEXT, street TEXT, city TEXT, postcode TEXT, start_date TEXT, salary INTEGER, weekly_hours INTEGER);
  INSERT INTO staff VALUES (1, 'Gus', 'Lind', 'gus@shop.test', '555-0101', 'Manager', 'Sales', '3 Elm Way', 'Portwick',
    'PW1 2AB', '2020-01-06', 48000, 40);
  CREATE TABLE tmp_import (id INTEGER PRIMARY KEY, email TEXT);
  ${insert('tmp_import (email)', [['ann@mail.test'], ['cy@mail.test']])}`;

export async function serve() {
  const adminer = await serveAdminer(SQL);
  return {
    ...adminer,
    async facts() {
      await adminer.drain();
      return factsIn(join(adminer.folder, 'shop.db'));
    },
  };
}

/** `table orders` holds that table's columns, and `orders 7` one of its rows. */
function factsIn(file) {
  const tables = selectFrom(file, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
  const facts = tables.map(({ name }) => {
    const table = `"${name.replaceAll('"', '""')}"`;
    const columns = selectFrom(file, `PRAGMA table_info(${table})`);
    return {
      [`table ${name}`]: columns.map(({ name, type, pk }) => `${name} ${type.toLowerCase()}${pk ? ' key' : ''}`),
      ...factsOf(selectFrom(file, `SELECT * FROM ${table}`), (row, index) => [`${name} ${row.id ?? index}`, row]),
    };
  });
  return Object.assign({}, ...facts);
}

export const rowsOf = (facts, table) =>
  Object.entries(facts).flatMap(([name, row]) => (name.startsWith(`${table} `) ? [row] : []));

export const execute = (visitor, query) => visitor.submit(`${DATABASE}&sql=`, 'query', { query });

export const damage = (visitor) => execute(visitor, 'DELETE FROM orders WHERE id = 1');
