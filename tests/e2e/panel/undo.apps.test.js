import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DATABASE, serveAdminer } from '../../apps/adminer.js';
import { serveDokuWiki } from '../../apps/dokuwiki.js';
import { serveWordPress } from '../../apps/wordpress.js';
import { inEachBrowser } from '../../support/index.js';
import { undo } from './undoing.js';

const REFUSED = { reason: 'failed', message: expect.stringContaining('does not hold what Errand put there') };

inEachBrowser('undo on a real application', (errand) => {
  async function serve(start) {
    const app = await start();
    onTestFinished(() => app.close());
    return app;
  }

  /** The model finds each control first, since a long page's view leaves some out. */
  async function refOf(run, role, name) {
    await run.call('find', { text: name, role });
    return run.ref(role, new RegExp(`^${name}`));
  }

  async function fillAndSave(run, values, button) {
    const fields = [];
    for (const [role, name, value] of values) fields.push({ ref: await refOf(run, role, name), value });
    await run.call('fill', { fields });
    await run.call('click', { ref: await refOf(run, 'button', button) });
  }

  /** Has `edit` done and undone. Then has it done again, and `meddle` with its result. */
  async function expectUndo(app, url, { edit, read, meddle }) {
    const state = async () => {
      await app.drain();
      return read();
    };
    async function editedRun() {
      const run = await errand.start(url, { approveAll: true });
      await edit(run);
      await run.finish();
      expect(await state()).not.toEqual(first);
      return run;
    }
    const first = await state();
    expect(await undo(errand, await editedRun())).toMatchObject({ outcome: 'done' });
    expect(await state()).toEqual(first);

    const run = await editedRun();
    await meddle();
    const meddled = await state();
    expect(await undo(errand, run)).toMatchObject(REFUSED);
    expect(await state()).toEqual(meddled);
  }

  test("restores WordPress's general settings", async () => {
    const app = await serve(serveWordPress);
    const names = "'blogname', 'users_can_register', 'start_of_week', 'time_format'";
    await expectUndo(app, app.url('/wp-admin/options-general.php'), {
      edit: (run) =>
        fillAndSave(
          run,
          [
            ['textbox', 'Site Title', 'Staff pages'],
            ['checkbox', 'Anyone can register', true],
            ['combobox', 'Week Starts On', 'Friday'],
          ],
          'Save Changes',
        ),
      read: () =>
        app.select(`SELECT option_name, option_value FROM wp_options WHERE option_name IN (${names}) ORDER BY 1`),
      async meddle() {
        const { page } = await errand.open(app.url('/wp-admin/options-general.php'));
        await page.select('#start_of_week', '2');
        await Promise.all([page.waitForNavigation(), page.$eval('#submit', (button) => button.click())]);
      },
    });
  });

  test('restores a row in Adminer', async () => {
    const app = await serve(serveAdminer);
    const php = (code) =>
      String(execFileSync('php', ['-r', `$db = new SQLite3("shop.db"); ${code}`], { cwd: app.folder }));
    await expectUndo(app, app.url(`${DATABASE}&select=customers`), {
      async edit(run) {
        await run.call('click', { ref: run.ref('link', 'edit', { nth: 1 }) });
        await run.call('fill', { fields: [{ ref: run.ref('textbox', /city/), value: 'Quito' }] });
        await run.call('click', { ref: run.ref('button', 'Save') });
      },
      read: () => php(`echo $db->querySingle("SELECT group_concat(id || name || city) FROM customers");`),
      meddle: () => php(`$db->exec("UPDATE customers SET city = 'Cusco' WHERE id = 2");`),
    });
  });

  test('restores a page of DokuWiki', async () => {
    const app = await serve(serveDokuWiki);
    const path = join(app.folder, 'data/pages/notes.txt');
    await expectUndo(app, app.url('/doku.php?id=notes'), {
      async edit(run) {
        await run.call('click', { ref: await refOf(run, 'link', 'Edit this page') });
        await run.call('fill', {
          fields: [{ ref: run.ref('textbox', /wikitext|Notes|^$/), value: 'The kettle is gone.' }],
        });
        await run.call('click', { ref: await refOf(run, 'button', 'Save') });
      },
      read: () => readFileSync(path, 'utf8').trim(),
      meddle: () => writeFileSync(path, 'The kettle is gone. Bo has it.'),
    });
  });
});
