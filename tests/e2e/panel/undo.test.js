import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { OpenPage } from './open-page.js';
import { undo } from './undoing.js';

/** Longer than a card shows, and with what a routine would take for one of its inputs. */
const BIO = `Costs \${price}. ${'A long story. '.repeat(30)}The end.`;
const FIRST = { city: 'Oslo', bio: BIO, size: 'Small', news: 'on', post: 'Weekly' };

function settingsForm({ city, bio, size, news, post }) {
  const radio = (name) =>
    `<label><input type=radio name=post value=${name} ${post === name ? 'checked' : ''}>${name}</label>`;
  const option = (name) => `<option ${size === name ? 'selected' : ''}>${name}</option>`;
  return `<form method=post>
    <label>City <input name=city value="${city}"></label> <label>Bio <textarea name=bio>${bio}</textarea></label>
    <label>Size <select name=size>${['Small', 'Large'].map(option).join('')}</select></label>
    <label><input type=checkbox name=news ${news ? 'checked' : ''}> News</label>
    <fieldset><legend>Post</legend>${['Daily', 'Weekly'].map(radio).join('')}</fieldset>
    <button>Save</button></form>
    <form method=post action=/mail><label>Message <input name=text value=Hello></label><button>Send</button></form>`;
}

const peopleList = ({ names, isDark }) => `
  <label><input type=checkbox ${isDark ? 'checked' : ''} onchange="save({ isDark: checked })"> Dark</label>
  <table>${names.map((name, index) => `<tr><td>${name}<td><button onclick="edit(${index})">Edit</button>`).join('')}</table>
  <dialog><label>Name <input id=field></label><button onclick="store()">Save</button></dialog>
  <script>
    const [names, box] = [${JSON.stringify(names)}, document.querySelector('dialog')];
    const save = (changes) => fetch('/save', { method: 'PUT', body: JSON.stringify(changes) });
    function edit(index) { window.index = index; field.value = names[index]; box.showModal(); }
    function store() { names[index] = field.value; save({ names }); box.close(); }
  </script>`;

inEachBrowser('undo', (errand) => {
  test('puts every kind of field back through a card, and refuses once one has changed again', async () => {
    let saved = FIRST;
    const site = await errand.serve({
      '/': () => settingsForm(saved),
      'POST /': ({ body }, response) => {
        saved = Object.fromEntries(new URLSearchParams(body));
        response.writeHead(303, { location: '/' }).end();
      },
    });
    const run = await errand.start(site.url());
    const values = [
      ['textbox', 'Bio', 'Short.'],
      ['combobox', 'Size', 'large'],
      ['checkbox', 'News', false],
      ['radio', 'Daily', true],
      ['textbox', 'City', 'Lima'],
    ];
    await run.call('fill', {
      fields: values.map(([role, name, value]) => ({ ref: run.ref(role, name), value })),
      submit: true,
    });
    await run.approve();
    await run.call('read_page');
    await run.call('fill', { fields: [{ ref: run.ref('textbox', 'Message'), value: 'Moved' }], submit: true });
    await run.approve();
    await run.finish();
    const changed = saved;

    const panel = await OpenPage.open(errand, 'sidepanel.html');
    await panel.shows('.changes', /City Oslo → Lima.*cannot take back what was sent/s);
    await panel.press('Undo…');
    await panel.shows('.confirm', /City Lima → Oslo.*Other changes, which will stay: 1/s);
    expect(await panel.accessibilityFaults()).toEqual([]);
    await panel.press('Cancel');

    saved = { ...changed, city: 'LIMA' };
    expect(await undo(errand, run, panel)).toMatchObject({
      reason: 'failed',
      message: expect.stringContaining('“City” does not hold'),
    });
    expect(site.writes).toHaveLength(2);

    saved = changed;
    const cards = run.cards.length;
    expect(await undo(errand, run, panel)).toMatchObject({ answer: 'The earlier values are back.' });
    expect(saved).toEqual(FIRST);
    expect(run.cards).toHaveLength(cards + 1);
    expect(site.writes.map(({ path }) => path)).toEqual(['/', '/mail', '/']);
  });

  test('finds a record again in its dialog, and a switch that saves by itself', async () => {
    const first = { names: ['Ann Lee', 'Bob Ray', 'Cy Orr'], isDark: false };
    let saved = first;
    const site = await errand.serve({
      '/': () => peopleList(saved),
      'PUT /save': ({ body }) => {
        saved = { ...saved, ...JSON.parse(body) };
        return 'ok';
      },
    });
    const run = await errand.start(site.url(), { approveAll: true });
    const dark = run.ref('checkbox', 'Dark');
    await run.call('click', { ref: run.ref('button', 'Edit', { nth: 1 }) });
    await run.call('fill', { fields: [{ ref: run.ref('textbox', 'Name'), value: 'Rob Day' }] });
    await run.call('click', { ref: run.ref('button', 'Save') });
    await run.call('click', { ref: dark });
    await run.finish();
    expect(saved).toEqual({ names: ['Ann Lee', 'Rob Day', 'Cy Orr'], isDark: true });

    expect(await undo(errand, run)).toMatchObject({ outcome: 'done' });
    expect(saved).toEqual(first);
  });

  test('is not offered for a password or an editor, whose old content is not known', async () => {
    const site =
      await errand.serve(`<form method=post><label>Password <input type=password name=key value=old-secret></label>
      <div contenteditable role=textbox aria-label=Note><b>Bold</b></div><button>Save</button></form>`);
    const run = await errand.start(site.url(), { approveAll: true });
    for (const name of ['Password', 'Note']) {
      await run.call('read_page');
      await run.call('fill', { fields: [{ ref: run.ref('textbox', name), value: 'new-value' }] });
      await run.call('click', { ref: run.ref('button', 'Save') });
    }
    await run.finish();
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    await panel.shows('.changes', 'Errand cannot undo this');
    expect(await panel.texts('.changes button')).toEqual([]);
    expect(JSON.stringify(run.events)).not.toContain('old-secret');
  });

  test.runIf(errand.name === 'firefox')("stays in the run's container, as a restarted background does", async () => {
    const site = await errand.serve({
      '/': () => settingsForm({ ...FIRST, city: site.writes.length === 1 ? 'Lima' : 'Oslo' }),
      'POST /': (_, response) => void response.writeHead(303, { location: '/' }).end(),
    });
    const tab = { url: site.url(), cookieStoreId: 'firefox-container-1' };
    const tabsOnSite = async () =>
      (await errand.evaluate(() => chrome.tabs.query({ status: 'complete' }))).filter(({ url }) => url === tab.url);
    const tabId = await errand.evaluate(async (wanted) => (await chrome.tabs.create(wanted)).id, tab);
    await expect.poll(tabsOnSite).toHaveLength(1);
    const run = await errand.start({ tabId });

    // With its only tab gone, the container is known from what was stored alone.
    await errand.evaluate((id) => chrome.tabs.remove(id), tabId);
    await errand.killBackground();
    await run.call('navigate', { to: site.url() });
    await expect.poll(tabsOnSite).toMatchObject([tab]);

    await run.call('fill', { fields: [{ ref: run.ref('textbox', 'City'), value: 'Lima' }], submit: true });
    await run.approve();
    await run.finish();
    await undo(errand, run);
    expect(site.writes).toHaveLength(2);
    await expect.poll(tabsOnSite).toMatchObject([tab, tab]);
  });
});
