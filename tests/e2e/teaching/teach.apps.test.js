import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DATABASE, serveAdminer } from '../../apps/adminer.js';
import { serveDokuWiki } from '../../apps/dokuwiki.js';
import { ACCOUNT, serveWordPress } from '../../apps/wordpress.js';
import { inEachBrowser } from '../../support/index.js';
import { logOut } from './office.js';
import { Teacher } from './teacher.js';

async function started(serving) {
  const app = await serving;
  onTestFinished(() => app.close());
  return app;
}

function customersOf({ folder }) {
  const select = `$rows = (new SQLite3("shop.db"))->query("SELECT name, city FROM customers WHERE id > 4");
    while ($row = $rows->fetchArray(SQLITE3_NUM)) echo implode(", ", $row), "\\n";`;
  return execFileSync('php', ['-r', select], { cwd: folder, encoding: 'utf8' }).trim().split('\n');
}

inEachBrowser('teaching on a real application', (errand) => {
  test('DokuWiki: a line is added to a page', async () => {
    const wiki = await started(serveDokuWiki());
    const me = await Teacher.at(errand, wiki.url('/doku.php?id=start'));
    await me.record();
    await me.follow('.page a[href*=notes]');
    await me.follow('#dokuwiki__pagetools .edit a');
    await me.click('#wiki__text');
    await me.chord('Control', 'End');
    await me.page.keyboard.type('Tulips.');
    await me.type('#edit__summary', 'Spring');
    await me.click('[name=minor]');
    await me.follow('#edbtn__save');
    await me.stop();

    await me.inPanel((panel) => panel.type('Input 1', 'line'));
    await me.openStep('Tick');
    await me.press('Remove the step');
    await me.addStep('wait');
    await me.panel.type('Until this text appears', 'Last modified');
    await me.save('note');
    // The wiki keeps one revision for each second.
    await expect.poll(() => Date.now() / 1000 - Number(changes().at(-1)[0])).toBeGreaterThan(1);
    await me.replay('/note line=" Asters." edit_summary=Autumn');

    function changes() {
      const lines = readFileSync(join(wiki.folder, 'data/meta/notes.changes'), 'utf8').trim().split('\n');
      return lines.map((line) => line.split('\t'));
    }
    expect(readFileSync(join(wiki.folder, 'data/pages/notes.txt'), 'utf8')).toMatch(/Roses\.\s+Tulips\. Asters\.$/);
    expect(changes().slice(2)).toMatchObject([
      { 2: 'e', 5: 'Spring' },
      { 2: 'E', 5: 'Autumn' },
    ]);
  });

  test('Adminer: a row is added, and a cell is read', async () => {
    const adminer = await started(serveAdminer());
    const me = await Teacher.at(errand, adminer.url(DATABASE));
    await me.record();
    await me.follow('#tables a.select[href*=customers]');
    await me.follow('.links a[href*="edit="]');
    await me.type('[name="fields[name]"]', 'Eve');
    await me.type('[name="fields[city]"]', 'Turku');
    await me.follow('input[value=Save]');
    await me.stop();

    await me.addStep('read');
    await me.point('#table tbody tr:nth-child(2) td:last-child');
    await me.panel.type('Call it', 'town');
    await me.press('Try it');
    expect(await me.panel.text('.step-editor > .row .notice')).toBe('town: Lima');
    await me.save('customer');
    const { answer } = await me.replay('/customer fields_name=Fay fields_city="San José"');
    expect([customersOf(adminer), answer]).toEqual([['Eve, Turku', 'Fay, San José'], 'town: Lima']);
  });

  test('WordPress: a category is added, logged in and logged out', async () => {
    const site = await started(serveWordPress({ needsLogin: true }));
    await errand.command('saveSecret', { site: 'localhost', name: 'wordpress', value: ACCOUNT.password });
    const me = await Teacher.at(errand, site.url('/wp-admin/edit.php'));
    await me.record();
    await me.type('#user_login', ACCOUNT.user);
    await me.type('#user_pass', ACCOUNT.password);
    await me.follow('#wp-submit');
    await me.follow('#adminmenu a[href*="taxonomy=category"]');
    await me.type('#tag-name', 'Recipes');
    await me.click('#submit');
    await me.page.waitForSelector('::-p-text(Recipes)');
    await me.stop();
    await me.addStep('answer');
    await me.press('Insert name');
    const routine = await me.save('category');
    expect(routine.url).toBe(site.url('/wp-admin/edit.php'));

    await me.replay('/category name=Travel');
    await logOut(errand);
    expect(await me.replay('/category name=Music')).toMatchObject({ answer: 'Music' });
    const names = site.select('SELECT name FROM wp_terms ORDER BY term_id').map(({ name }) => name);
    expect(names.slice(-3)).toEqual(['Recipes', 'Travel', 'Music']);
  });
});
