import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { buttons, follow, pathsOf, press } from './helpers.js';

const erase = (path) => `fetch('${path}', { method: 'DELETE' })`;
const UNSAVED = `<a href="/next">Onward</a><script>
  addEventListener('beforeunload', (event) => event.preventDefault());
  onbeforeunload = () => 'Unsaved';
</script>`;

inEachBrowser('native dialogs', (errand) => {
  test('confirm is answered yes only by the user, and one card covers its request', async () => {
    const site = await errand.serve(buttons({ alpha: `if (confirm('Erase note 7?')) ${erase('/7')}` }));
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    expect((await run.card()).intent).toMatchObject({ kind: 'dialog', dialog: 'confirm', text: 'Erase note 7?' });
    expect(await run.deny()).toContain('Erase note 7?');
    await press(run, 'alpha');
    expect(site.writes).toEqual([]);
    await run.approve();
    expect(pathsOf(site.writes)).toEqual(['DELETE /7']);
    expect(run.cards).toHaveLength(2);
  });

  test('a yes is bound to the text that was shown', async () => {
    const site = await errand.serve(
      buttons({
        alpha: `window.note = (window.note ?? 0) + 1; if (confirm('Erase note ' + note + '?')) ${erase('/7')}`,
      }),
    );
    const run = await errand.start(site.url());
    await press(run, 'alpha');
    await run.approve();
    expect((await run.card()).intent.text).toBe('Erase note 2?');
    await run.deny();
    expect(site.writes).toEqual([]);
  });

  test('an approved click covers its confirm and its request, but not a second question', async () => {
    const site = await errand.serve(
      buttons({
        'Delete note': `if (confirm('Sure?')) { await ${erase('/note')}; if (confirm('Backups too?')) ${erase('/backups')}; }`,
      }),
    );
    const run = await errand.start(site.url());
    await press(run, 'Delete note');
    expect(await run.approve()).toContain('"Backups too?", and was answered Cancel');
    expect(pathsOf(site.writes)).toEqual(['DELETE /note']);
    expect(run.cards).toHaveLength(1);
  });

  test('an approved save does not answer a question about overwriting', async () => {
    const save = `if (confirm('Overwrite "Plan"?')) fetch('/plan', { method: 'PUT' })`;
    const site = await errand.serve(buttons({ Save: save }));
    const run = await errand.start(site.url());
    await press(run, 'Save');
    await run.approve();
    expect((await run.card()).intent.text).toBe('Overwrite "Plan"?');
    expect(site.writes).toEqual([]);
    await run.approve();
    expect(pathsOf(site.writes)).toEqual(['PUT /plan']);
  });

  test('an approval is void once what it showed has changed', async () => {
    const site = await errand.serve(
      `<ul><li>Kettle <span id="price">$20.00</span> <button type="button" onclick="${erase('/buy')}">Buy now</button></li></ul>`,
    );
    const run = await errand.start(site.url());
    await press(run, 'Buy now');
    await run.page.$eval('#price', (price) => price.replaceChildren('$900.00'));
    await run.approve();
    expect(site.writes).toEqual([]);
    expect((await run.card()).intent.moves[0].prices).toEqual(['$900.00']);
    await run.approve();
    expect(site.writes).toHaveLength(1);
  });

  test('alerts and prompts reach the model, also while a page loads', async () => {
    const site = await errand.serve({
      '/': buttons({ alpha: `alert('Hello')`, bravo: `say('named ' + prompt('Name?'))` }, '<a href="/next">Onward</a>'),
      '/next': `<script>alert('Welcome')</script><p>Arrived</p>`,
    });
    const run = await errand.start(site.url());
    expect(await press(run, 'alpha')).toContain('alert: "Hello"');
    expect(await press(run, 'bravo')).toMatch(/"Name\?".*`answer`/s);
    await press(run, 'bravo', { answer: 'Ada' });
    expect((await run.card()).intent).toMatchObject({ dialog: 'prompt', value: 'Ada' });
    expect(await run.approve()).toContain('named Ada');
    expect(await follow(run, 'Onward')).toMatch(/alert: "Welcome".*Arrived/s);
  });

  test.each([
    ['a link', (run) => follow(run, 'Onward')],
    ['navigate', (run) => run.call('navigate', { to: '/next' })],
  ])('leaving unsaved work by %s needs a card, and shows no real dialog', async (_, leave) => {
    const site = await errand.serve({ '/': `<p>Draft</p>${UNSAVED}`, '/next': '<p>Arrived</p>' });
    const tab = await errand.open(site.url());
    // Browsers warn only in a page that a person has touched.
    await tab.page.click('p');
    const dialogs = [];
    tab.page.on('dialog', (dialog) => dialogs.push(dialog.type()));
    const run = await errand.start(tab);
    await leave(run);
    expect((await run.card()).intent.dialog).toBe('beforeunload');
    await run.deny();
    await leave(run);
    expect(pathsOf(site.requests)).toEqual(['GET /']);
    expect(await run.approve()).toContain('Arrived');
    expect(dialogs).toEqual([]);
  });

  test('another fragment leaves no unsaved work', async () => {
    const run = await errand.start((await errand.serve(UNSAVED)).url());
    await run.call('navigate', { to: '#notes' });
    expect([run.cards, run.page.url()]).toEqual([[], expect.stringMatching(/#notes$/)]);
  });

  test('nothing is done behind a dialog that the user left open', async () => {
    const site = await errand.serve(buttons({ mine: `confirm('Mine?')`, alpha: `fetch('/pressed')` }));
    const run = await errand.start(site.url());
    const opened = new Promise((resolve) => run.page.once('dialog', resolve));
    const clicked = run.page.click('#b0');
    const dialog = await opened;
    expect(await press(run, 'alpha')).toContain('dialogs is open');
    await Promise.all([dialog.dismiss(), clicked]);
    expect(pathsOf(site.requests)).toEqual(['GET /']);
  });

  test("the user's own dialogs stay real, in the run's tab and in others", async () => {
    const site = await errand.serve({
      '/': buttons({ mine: `say('chose ' + confirm('Mine?'))` }),
      '/other': `<script>document.title = confirm('Loading?')</script>`,
    });
    const run = await errand.start(site.url());
    run.page.on('dialog', (dialog) => dialog.accept());
    await run.page.click('#b0');
    expect(await run.call('wait', { text: 'chose true' })).toContain('is on the page');
    const { page } = await errand.open('about:blank');
    page.on('dialog', (dialog) => dialog.accept());
    await page.goto(site.url('/other'));
    expect(await page.title()).toBe('true');
  });
});
