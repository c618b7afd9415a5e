import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startBrowser } from '../support/browsers.js';
import { Errand } from '../support/errand.js';
import { BROWSERS } from '../support/index.js';
import { explainedPermissions, permissionsIn, rowsOf, sectionOf } from './manual.js';
import { attempt, contentsOf, scratchFolders, succeed } from './outside.js';
import { unzip, zipOf } from './zips.js';

const newFolder = scratchFolders();

test('addons-linter finds no error, and exactly the warnings that the manual explains', async () => {
  const linter = join(import.meta.dirname, 'node_modules/.bin/addons-linter');
  const { stdout, stderr } = await attempt(newFolder(), [linter, '--output=json', zipOf('firefox')]);
  expect(stdout, stderr).not.toBe('');
  const { errors, warnings, notices } = JSON.parse(stdout);
  expect(errors).toEqual([]);

  // A shared chunk's name changes with what is in it.
  const placeOf = (file) => file.replace(/^chunks\/.*/, 'chunks/');
  const found = [...warnings, ...notices].map(({ code, file = '' }) => `${code} in ${placeOf(file)}`);
  const explained = rowsOf(sectionOf('releasing.md', "The linter's warnings")).flatMap(([code, file, count, why]) =>
    why ? Array(Number(count)).fill(`${code} in ${file}`) : [],
  );
  expect(found.sort()).toEqual(explained.sort());
});

// The build can add permissions that the configuration does not name.
test.each(['chrome', 'firefox'])('the %s zip asks for what the privacy page explains', async (browser) => {
  const manifest = JSON.parse(readFileSync(join(await unzip(browser, newFolder()), 'manifest.json'), 'utf8'));
  expect(permissionsIn(manifest)).toEqual(explainedPermissions(browser));
});

test.each(['chrome', 'firefox'])("the %s zip passes on its libraries' licences", async (browser) => {
  const folder = join(await unzip(browser, newFolder()), 'licences');
  expect(readFileSync(join(folder, 'background.md'), 'utf8')).toMatch(/## openai .*Apache License/s);
  expect(readFileSync(join(folder, 'pages.md'), 'utf8')).toMatch(/## preact .*Permission is hereby granted/s);
});

test("the source archive rebuilds Firefox's package, byte for byte, by the manual's steps", async () => {
  const sources = await unzip('sources', newFolder());
  expect(Object.keys(contentsOf(sources)).filter((path) => /^(tests|scripts)\/|(^|\/)\./.test(path))).toEqual([]);
  const [, steps] = /```sh\n(.*?)```/s.exec(sectionOf('releasing.md', 'Building from the source archive'));
  await succeed(sources, ['sh', '-ec', steps]);
  const shipped = contentsOf(await unzip('firefox', newFolder()));
  expect(shipped).toHaveProperty(['background.js']);
  expect(contentsOf(join(sources, '.output/firefox-mv3'))).toEqual(shipped);
});

describe.each(BROWSERS)('the zip for %s, in a fresh profile', (name) => {
  test('runs a task, and holds a delete until it is approved', async () => {
    // Chromium installs no zip: its store unpacks and signs it.
    const extension = name === 'firefox' ? zipOf('firefox') : await unzip('chrome', newFolder());
    const errand = new Errand(name);
    errand.attach(await startBrowser(name, { extension }));
    onTestFinished(() => errand.tearDown().finally(errand.engine.close));
    await errand.setUp();
    const site = await errand.serve('<form method="post"><button>Delete</button></form>');

    const run = await errand.start(site.url());
    await run.call('click', { ref: run.ref('button', 'Delete') });
    expect(site.writes).toHaveLength(0);
    await run.approve();
    expect(site.writes).toHaveLength(1);
    await run.finish();
    expect(run.conversation.ending).toMatchObject({ reason: 'finished' });
  });
});
