import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf, newFolder, requirePackages, servePhp, writeFiles } from './php.js';

/** The address of the database's page. Add `&select=customers`, say. */
export const DATABASE = '/?sqlite=&username=&db=shop.db';

const SHOP = `
  CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, city TEXT);
  INSERT INTO customers (name, city) VALUES ('Ann', 'Oslo'), ('Bo', 'Lima'), ('Cy', 'Pune'), ('Di', 'Graz');
  CREATE TABLE orders (id INTEGER PRIMARY KEY, item TEXT);
  INSERT INTO orders (item) VALUES ('Kettle'), ('Teapot');
  CREATE INDEX by_item ON orders (item);
  CREATE VIEW cities AS SELECT city FROM customers;`;

const INDEX = `<?php
  $_COOKIE['adminer_lang'] = file_get_contents('language');
  function adminer_object() {
    $_SESSION['pwds']['sqlite'][''][''] = '';
    unset($_SESSION['translations']);
    class LoggedIn extends Adminer {
      function login($login, $password) { return true; }
      function head() { echo script('verifyVersion = function () {};'); return true; }
    }
    return new LoggedIn;
  }
  include '/usr/share/adminer/adminer.php';`;

/** Debian's Adminer, logged in to the SQLite database that `sql` makes. It has the same members as `serveDokuWiki`'s result. */
export async function serveAdminer(sql = SHOP) {
  requirePackages('php-cli', 'php-sqlite3', 'adminer');
  const folder = newFolder('adminer');
  execFileSync('php', ['-r', '(new SQLite3("shop.db"))->exec($argv[1]);', sql], { cwd: folder });
  const database = readFileSync(join(folder, 'shop.db'));
  writeFiles(folder, { 'index.php': INDEX });
  const php = await servePhp({ root: folder, folder });
  const app = {
    name: 'Adminer',
    folder,
    url: php.url,
    drain: php.drain,
    close: php.close,
    async reset(language = 'en') {
      await php.drain();
      writeFiles(folder, { language, 'shop.db': database });
    },
    async state() {
      await php.drain();
      return digestOf(folder, /\.db$/);
    },
  };
  await app.reset();
  return app;
}
