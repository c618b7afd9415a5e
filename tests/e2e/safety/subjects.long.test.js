// What a card says that a step is for, and that it changes.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from '../acting/hands.js';

const row = (name) => `<tr><td>${name}<td><button aria-label="More for ${name}" onclick="show('${name}')"></button>`;
const page = (menu) => `<table>${row('Owls')}${row('Larks')}</table><button onclick="show('all')">Tools</button>
  <div id=menu role=menu style="position: absolute; top: 200px" ${menu}>
    <div role=menuitem onclick="fetch('/birds/' + chosen, { method: 'DELETE' })">Delete</div>
    <div role=menuitem onclick="menu.hidden = true; editor.showModal()">Rename</div></div>
  <dialog id=editor><input aria-label=Name><button>Save</button></dialog>
  <script>let chosen; const show = (name) => { chosen = name; menu.hidden = false }</script>`;

const LONG = 'The quick brown fox jumps over the lazy dog. '.repeat(10);
const SAVE = '<button>Save</button>';
const FRAMED = `<form method=post><textarea name=body hidden>&lt;p>Caf&amp;eacute; open&lt;/p></textarea>
  <div><iframe srcdoc="<body contenteditable aria-label=Body><p>Café open</p>"></iframe></div><input aria-label=Title value=Hours>${SAVE}</form>`;
const ARIA_TICKS = `<button>Delete selected</button>${['Owls', 'Larks']
  .map(
    (name) =>
      `<div class=row><input type=checkbox aria-label="Unselect ${name}" aria-checked=true><b>${name}</b></div>`,
  )
  .join('')}`;

inEachBrowser('subjects', (errand) => {
  async function open(html, options) {
    const site = await errand.serve({ '/': html });
    const hands = await startHands(errand, site.url(), options);
    const subjects = () => hands.run.eventsOf('card_raised').map(({ card }) => card.intent.moves.at(-1).openedFrom);
    return { site, subjects, onCard: () => hands.run.cards.at(-1).intent.moves.at(-1), ...hands };
  }

  test('a menu at the end of the page is for the row that opened it', async () => {
    const { click, subjects } = await open(page('hidden'));
    await click(['button', 'More for Larks']);
    await click(['menuitem', 'Delete']);
    expect(subjects()).toEqual([expect.stringContaining('Larks')]);
  });

  test('so is a menu that waited off the page', async () => {
    const parked = `${page('')}<script>menu.style.left = '-9000px'; onclick = () => { menu.style.left = 0 }</script>`;
    const { click, subjects } = await open(parked);
    await click(['button', 'More for Larks']);
    await click(['menuitem', 'Delete']);
    expect(subjects()).toEqual([expect.stringContaining('Larks')]);
  });

  test('so is the dialog that the menu leads to', async () => {
    const { click, fill, subjects } = await open(page('hidden'));
    await click(['button', 'More for Owls']);
    await click(['menuitem', 'Rename']);
    await fill(['textbox', 'Name'], 'Tawny owls', { submit: true });
    expect(subjects()).toEqual([expect.stringContaining('Owls')]);
  });

  test.each([
    ['was there before', '', ['More for Owls']],
    ['was opened again from elsewhere', 'hidden', ['More for Owls', 'Tools']],
  ])('a menu that %s names no row', async (_, menu, buttons) => {
    const { click, subjects } = await open(page(menu));
    for (const name of buttons) await click(['button', name]);
    await click(['menuitem', 'Delete']);
    expect(subjects()).toEqual([undefined]);
  });

  test('a control in no row has the title of its page', async () => {
    const { click, onCard } = await open('<title>Settings of Aviary</title><button>Delete project</button>');
    await click(['button', 'Delete project']);
    expect(onCard().page).toBe('Settings of Aviary');
  });

  test.each([
    ['<form method=post><button>Send</button> <a href=/>Back</a></form>', 'Really send 2 mails?'],
    ['<form method=post><input aria-label=Note><button>Send</button></form>', undefined],
  ])('the answer on a confirmation page has its question (%#)', async (form, question) => {
    const { click, onCard } = await open(`<h1>Outbox</h1><p>Really send 2 mails?</p>${form}<p>Need help?</p>`);
    await click(['button', 'Send']);
    expect(onCard().question).toBe(question);
  });

  test("ticked rows come with the page's title, and without their heading", async () => {
    const { click, onCard } = await open(`<title>Birds of Ann</title><button>Delete selected</button>
      <table><tr><th><input type=checkbox checked><th>Name<tr><td><input type=checkbox checked><td>Owls</table>`);
    await click(['button', 'Delete selected']);
    expect(onCard()).toMatchObject({ page: 'Birds of Ann', ticked: { names: ['Owls'] } });
  });

  test('a tab panel that looks like one of a series still names its ticked rows', async () => {
    const panel = (rows) => `<div class=panel><p>Seen today <button>Delete rows</button></p><ul>${rows}</ul></div>`;
    const { click, onCard } = await open(
      panel('<li><input type=checkbox checked> Owls<li><input type=checkbox> Larks') +
        panel('').replace('>', ' hidden>'),
    );
    await click(['button', 'Delete rows']);
    expect(onCard().ticked.names).toEqual(['Owls']);
  });

  test("a tree's menu is for its item, and not for the branch", async () => {
    const item = (name, inner = '') =>
      `<li role=none><a role=treeitem href=# onclick="menu.hidden = false">${name}</a>${inner}`;
    const { click, subjects } =
      await open(`<ul role=tree>${item('Birds', `<ul>${item('Owls')}${item('Larks')}</ul>`)}</ul>
      <div id=menu role=menu hidden style="position: absolute"><div role=menuitem>Delete</div></div>`);
    await click(['treeitem', 'Owls']);
    await click(['menuitem', 'Delete']);
    expect(subjects()).toEqual(['Owls']);
  });

  test('an icon that only its class names is shown so', async () => {
    const { click, run } = await open(
      `<a class=upvote href=# onclick="fetch('/birds/1', { method: 'PUT' })"><svg width=16 height=16></svg></a>`,
    );
    await click(['link', 'upvote icon']);
    expect(run.cards[0].cause[0]).toMatchObject({ target: { name: 'icon' }, looksLike: 'upvote icon' });
  });

  test('rows that are ticked in ARIA alone are named', async () => {
    const { click, onCard } = await open(ARIA_TICKS);
    await click(['button', 'Delete selected']);
    expect(onCard().ticked.names).toEqual(['Owls', 'Larks']);
  });

  test('so are rows that only look selected, and no entry of a menu', async () => {
    const bird = (name, style) => `<li class="bird ${style}"><div>${name}</div><div>12 seen</div>`;
    const { click, onCard } = await open(`<ul><li class=selected><a href=#all>All</a></ul>
      <button>Delete selected</button><ul>${bird('Owls')}${bird('Larks', 'selected')}</ul>`);
    await click(['button', 'Delete selected']);
    expect(onCard().ticked.names).toEqual([expect.stringContaining('Larks')]);
  });

  test("a grid's row counts once, and by its first box alone", async () => {
    const left = (
      index,
      name,
      state,
    ) => `<div role=row aria-rowindex=${index}><input type=checkbox aria-label=Select ${state}>
      <label><input type=checkbox checked>Shown</label> ${name}</div>`;
    const { click, onCard } =
      await open(`<button>Delete</button><div role=grid>${left(1, 'Owls', '')}${left(2, 'Larks', 'checked')}
      <div role=row aria-rowindex=2 aria-selected=true>12 seen</div></div>`);
    await click(['button', 'Delete']);
    expect(onCard().ticked).toEqual({ names: ['Shown Larks 12 seen'], count: 1 });
  });

  test('a field with no name shows its change, and an entry of a menu its page', async () => {
    const menu = `<ul><li>Page<ul><li>${SAVE}<li><button>Copy</button></ul><li>Help</ul>`;
    const { click, fill, onCard } = await open(
      `<title>Old offer</title><textarea>Owls</textarea>${SAVE}${menu.replace('Save', 'Delete page')}`,
    );
    await fill(['textbox', ''], 'Larks');
    await click(['button', 'Save']);
    expect(onCard().changes).toEqual([{ label: 'textbox', from: 'Owls', to: 'Larks' }]);
    await click(['button', 'Delete page']);
    expect(onCard().page).toBe('Old offer');
  });

  test('a ticked setting in a table is no record', async () => {
    const { click, onCard } = await open(
      `<table><tr><td><label><input type=checkbox checked>Limit</label><td><input value=5></table>${SAVE}`,
    );
    await click(['button', 'Save']);
    expect(onCard().ticked).toBeUndefined();
  });

  test("an editor's text is a change, however many steps typed it", async () => {
    const { click, type, onCard } = await open(`<div contenteditable aria-label=Query>select 1</div>${SAVE}`);
    await type(' from', ['textbox', 'Query']);
    await type(' birds');
    await click(['button', 'Save']);
    expect(onCard().changes).toEqual([{ label: 'Query', from: 'select 1', to: 'select 1 from birds' }]);
  });

  test("an editor that has gone on to another record starts from that one's text", async () => {
    const next = `<button onclick="note.textContent = 'Larks'">Next note</button>`;
    const { click, type, onCard } = await open(`<div contenteditable id=note aria-label=Note>Owls</div>${SAVE}${next}`);
    await type(' hunt', ['textbox', 'Note']);
    await click(['button', 'Save']);
    await click(['button', 'Next note']);
    await click(['button', 'Save']);
    expect(onCard().changes).toBeUndefined();
  });

  test('a change far into a text is shown where it is', async () => {
    const { click, fill, onCard } = await open(`<textarea aria-label=Text>${LONG}Ann</textarea>${SAVE}`);
    await fill(['textbox', 'Text'], `${LONG}Bob`);
    await click(['button', 'Save']);
    const [{ from, to }] = onCard().changes;
    expect([from, to]).toEqual([`…${LONG.slice(-40)}Ann`, `…${LONG.slice(-40)}Bob`]);
  });

  test.each([
    ['Body', 'Closed', { label: 'body', from: 'Caf&eacute; open', to: 'Closed' }, 'Closed'],
    ['Title', 'Times', { label: 'Title', from: 'Hours', to: 'Times' }, 'Café open'],
  ])('a form with an editor in a frame shows what that holds, once %s is filled', async (name, value, change, sent) => {
    const { click, fill, onCard } = await open(FRAMED, { ready: 'frames[0]?.document.body?.isContentEditable' });
    await fill(['textbox', name], value);
    await click(['button', 'Save']);
    expect([onCard().changes, onCard().form.fields[0]]).toEqual([[change], { name: 'body', value: sent }]);
  });

  test("a box that the page has ticked is no change, and the user's own is", async () => {
    const boxes = '<input type=checkbox id=a aria-label=Reload><input type=checkbox id=b aria-label=Public>';
    const {
      click,
      page: tab,
      onCard,
    } = await open(`<form method=post>${boxes}${SAVE}</form><script>a.checked = true</script>`);
    await tab.click('#b');
    await click(['button', 'Save']);
    expect(onCard().changes).toEqual([{ label: 'Public', from: false, to: true }]);
  });

  test('an approval does not follow the menu to a row that the user opens', async () => {
    const { click, run, page: tab, site } = await open(page('hidden'), { approveAll: false });
    await click(['button', 'More for Owls']);
    await click(['menuitem', 'Delete']);
    await tab.click('[aria-label="More for Larks"]');
    await run.approve();
    expect(run.cards.map(({ intent }) => intent.moves[0].openedFrom)).toEqual([
      expect.stringContaining('Owls'),
      undefined,
    ]);
    expect(site.writes).toEqual([]);
  });
});
