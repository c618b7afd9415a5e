// A card names the record, and each field that its step would change, also where no field or row says so itself.
import { expect, test } from 'vitest';
import { whereaboutsOf } from '../../../utils/journal/whereabouts';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from '../acting/hands.js';

const SAVE = '<button>Save</button>';
const rows = (draw) => `<table>${['Owls', 'Larks'].map((name) => `<tr><td>${name}<td>${draw(name)}`).join('')}</table>`;
const chip = (name, group) =>
  `<span class=chip>${group}<button aria-label="Remove ${group} from ${name[0]}">×</button></span>`;
const ticked = (words) => `${rows(() => '<input type=checkbox checked>')}<p>${words}</p><button>Delete</button>`;
const ROW_EDITOR = `<script>function edit(button) { const row = button.closest('tr');
  row.cells[0].innerHTML = '<input aria-label=Bird value=' + row.cells[0].textContent + '>'; button.outerHTML = '${SAVE}' }</script>`;
const TREE = `<button>Delete</button><ul role=tree>${['Owls', 'Larks']
  .map((name) => `<li role=treeitem aria-selected=false onclick="ariaSelected = true">${name}`)
  .join('')}</ul><button>New</button>`;
const CONTEXT_MENU = `<div role=menu>${['Owls', 'Larks']
  .map(
    (name) =>
      `<div class=item oncontextmenu="menu.hidden = false; return false"><a href=#${name}>${name}</a> <a href=#e>Edit</a></div>`,
  )
  .join('')}</div><div id=menu role=menu hidden style="position: fixed; top: 200px"><button>Delete</button></div>`;
const SEARCHING_LIST = `<label for=role>Role</label><div><span id=shown>viewer</span>
  <input id=role role=combobox aria-expanded=false onclick="roles.hidden = false"></div>
  <div id=roles role=listbox hidden style="position: absolute"><div role=option onclick="shown.textContent = 'owner'; roles.hidden = true">owner</div></div>`;
const FRAMED = `<div id=pane><textarea name=body hidden>Old</textarea>
  <div><iframe srcdoc="<body contenteditable aria-label=Body>Old"></iframe></div></div>
  <button type=button onclick="pane.hidden = true">Tags</button>`;
const PAD = `<iframe srcdoc="<body contenteditable aria-label=Text oninput=parent.keep()>"></iframe>
  <script>var keep = () => fetch('/edits', { method: 'PUT', body: 'x=1' })</script>`;

inEachBrowser('card facts', (errand) => {
  async function open(html, options) {
    const site = await errand.serve({ '/': html, '/pad': html, 'PUT /edits': '' });
    const hands = await startHands(errand, site.url(), options);
    const onCard = async (name) => {
      await hands.click(['button', name]);
      return hands.run.cards.at(-1).intent.moves.at(-1);
    };
    return { site, onCard, ...hands };
  }

  test.each([
    [
      'a pane',
      '<h1>Birds</h1><p>All<section><h2>Larks</h2><h3>Notes</h3><p><button>Delete</button></section>',
      'Larks',
    ],
    ['a page with no h1', '<header><div><h2>Larks</h2></div></header><div><p><button>Delete</button></div>', 'Larks'],
    ['breadcrumbs', '<nav aria-label=Breadcrumb>Birds / Larks</nav><h1>Settings</h1><button>Delete</button>', 'Larks'],
    ['an address', "<button>Delete</button><script>history.replaceState(0, '', '?bird=7')</script>", '?bird=7'],
  ])('the record is named by %s', async (_, html, name) => {
    const { onCard } = await open(html);
    expect(whereaboutsOf(await onCard('Delete')).join()).toContain(name);
  });

  test("a chip's card names its row", async () => {
    const { onCard } = await open(rows((name) => chip(name, 'Day') + chip(name, 'Night')));
    expect((await onCard('Remove Night from L')).openedFrom).toContain('Larks');
  });

  test.each([
    ['a row under it', "closest('tr').insertAdjacentHTML('afterend', '<tr><td>Reply<td>' + EDITOR)"],
    ['a pane', "document.body.insertAdjacentHTML('beforeend', '<aside style=position:fixed;right:0;top:0>' + EDITOR)"],
  ])('an editor that a record opens in %s is for that record', async (_, opens) => {
    const { click, onCard } = await open(`${rows((name) => `<button onclick="${opens}">Answer ${name[0]}</button>`)}
      <script>var EDITOR = '<textarea></textarea>${SAVE}'</script>`);
    await click(['button', 'Answer O']);
    expect((await onCard('Save')).openedFrom).toContain('Owls');
  });

  test("a grid's pinned column names the row", async () => {
    const part = (...cells) =>
      `<div>${cells.map((cell, at) => `<div role=row aria-rowindex=${at + 1}><div role=gridcell>${cell}</div></div>`).join('')}</div>`;
    const { onCard } = await open(
      `<div role=grid>${part('Owls', 'Larks')}${part('Kept', '<button>Delete</button>')}</div>`,
    );
    expect((await onCard('Delete')).openedFrom).toBe('Larks');
  });

  test('a row that has become its own editor is named as it was', async () => {
    const { click, fill, onCard } = await open(
      rows((name) => `<button onclick="edit(this)">Edit ${name[0]}</button>`) + ROW_EDITOR,
    );
    await click(['button', 'Edit L']);
    await fill(['textbox', 'Bird'], 'Skylarks');
    expect((await onCard('Save')).openedFrom).toContain('Larks');
  });

  test.each([
    ['just picked', [], 'Larks'],
    ['picked before something else was pressed', ['New'], undefined],
  ])("a tree's item that was %s", async (_, presses, name) => {
    const { click, onCard } = await open(TREE);
    await click(['treeitem', 'Larks']);
    for (const button of presses) await click(['button', button]);
    expect((await onCard('Delete')).openedFrom).toBe(name);
  });

  test('a right click names its row, in a list that calls itself a menu', async () => {
    const { click, onCard } = await open(CONTEXT_MENU);
    await click(['link', 'Edit', { nth: 1 }], 'right');
    expect((await onCard('Delete')).openedFrom).toContain('Larks');
  });

  test.each([
    ['All <b>1,035</b> rows that match are selected.', 1035],
    ['35 selected', 35],
    ['2 selected<p>All 35 rows are selected', 35],
    ['With selected (35)', 35],
    ['Selected rows: 35', 35],
    ['Selected: 2 of 35', 2],
    ['2 of 35 selected', 2],
    ['2 of 20 selected<p>All 35 selected', 2],
    ['Select all 35 rows, and not only the selected', 2],
  ])('beside "%s", %i rows are ticked', async (words, count) => {
    const { onCard } = await open(ticked(words));
    expect((await onCard('Delete')).ticked.count).toBe(count);
  });

  test("a row's later box, which holds data, does not tick the row", async () => {
    const { onCard } = await open(
      `${rows((name) => `<input type=checkbox ${name === 'Owls' ? 'checked' : ''}><td><input type=checkbox checked>`)}<button>Delete</button>`,
    );
    expect((await onCard('Delete')).ticked.names).toEqual(['Owls']);
  });

  test('a right click names its row in a menu that is only a floating box', async () => {
    const opens = 'oncontextmenu="box.hidden = false; box.style.top = event.pageY + \'px\'; return false"';
    const { click, onCard } = await open(`${rows((name) => `<a href=#${name} ${opens}>Open ${name[0]}</a>`)}
      <div id=box hidden style="position: absolute"><button>Delete</button></div>`);
    await click(['link', 'Open L'], 'right');
    expect((await onCard('Delete')).openedFrom).toContain('Larks');
  });

  test('ticked items are named though anchors stand between them', async () => {
    const item = (name, tick) =>
      `<div class=anchor></div><div class=item><h2>${name}</h2><input type=checkbox ${tick}></div>`;
    const { onCard } = await open(
      `<div>${item('Owls', '')}${item('Larks', 'checked')}</div><p><button>Delete</button>`,
    );
    expect((await onCard('Delete')).ticked.names).toEqual(['Larks']);
  });

  test('an edit that was stored is on no later card', async () => {
    const { fill, onCard } = await open(`<input aria-label=Name value=Owls>
      <button onclick="fetch('/edits', { method: 'PUT', body: 'x=1' })">Save</button><button>Delete</button>`);
    await fill(['textbox', 'Name'], 'Larks');
    expect((await onCard('Save')).changes).toHaveLength(1);
    expect(await onCard('Delete')).toSatisfy(({ changes, page }) => !changes && page.includes('Larks'));
  });

  test("saving one form leaves another's edits on its card", async () => {
    const form = (name) => `<form method=post onsubmit="fetch('/edits', { method: 'PUT', body: 'x=1' }); return false">
      <input aria-label=${name}><button>Save ${name}</button></form>`;
    const { fill, onCard } = await open(form('Bird') + form('Song'));
    for (const name of ['Bird', 'Song']) await fill(['textbox', name], 'Lark');
    await onCard('Save Bird');
    expect((await onCard('Save Song')).changes).toEqual([{ label: 'Song', from: '', to: 'Lark' }]);
  });

  test("another form's warning is not quoted", async () => {
    const { onCard } = await open(`<form method=post><input aria-label=Name>${SAVE}</form>
      <form method=post><p>This will remove Larks</p><button>Delete</button></form>`);
    expect((await onCard('Save')).question).toBeUndefined();
  });

  test('what was moved from one list to another is a change', async () => {
    const { click, onCard } =
      await open(`<form method=post><div><div><select multiple id=free aria-label=Free><option>Sing</select></div>
      <button type=button onclick="held.append(free.options[0])">Choose</button>
      <div><select multiple id=held name=rights aria-label=Chosen><option>Fly</select></div></div>${SAVE}</form>`);
    await click(['button', 'Choose']);
    expect((await onCard('Save')).changes).toEqual([{ label: 'Chosen', from: 'Fly', to: 'Fly, Sing' }]);
  });

  test('a switch that saves at once names its page', async () => {
    const { click, run } = await open(`<title>Larks</title>
      <input type=checkbox aria-label=Lock onchange="fetch('/edits', { method: 'PUT', body: 'x=1' })">`);
    await click(['checkbox', 'Lock']);
    expect(run.cards[0].cause[0].page).toBe('Larks');
  });

  test('a bare question names the control that led to it', async () => {
    const { click, onCard } = await open(
      '<button onclick="ask.showModal()">Go on</button><dialog id=ask>Are you sure? <button>Yes</button></dialog>',
    );
    await click(['button', 'Go on']);
    expect((await onCard('Yes')).openedFrom).toBe('Go on');
  });

  test.each(['You are about to mute Larks', "You're going to mute Larks", 'This will mute Larks'])(
    'a page that announces "%s" is quoted',
    async (words) => {
      const { onCard } = await open(`<div>${words}</div><form method=post><input aria-label=Why>${SAVE}</form>`);
      expect((await onCard('Save')).question).toBe(words);
    },
  );

  test.each([
    ['', true],
    ['action=#', true],
    ['method=post', undefined],
    ['action=/birds', undefined],
  ])('a card shows no address for <form %s>: %s', async (attributes, expected) => {
    const { onCard } = await open(`<form ${attributes} onsubmit="return false"><button>Delete</button></form>`);
    expect((await onCard('Delete')).form.isUnaddressed).toBe(expected);
  });

  test.each([
    [
      'a list that only searches',
      SEARCHING_LIST,
      [
        ['combobox', 'Role'],
        ['option', 'owner'],
      ],
      { label: 'Role', from: 'viewer', to: 'owner' },
    ],
    [
      'a picker that sets its field unheard',
      '<input id=who aria-label=Owner><a href=# onclick="who.value = \'Ann\'; return false">Ann</a>',
      [['link', 'Ann']],
      { label: 'Owner', from: '', to: 'Ann' },
    ],
    [
      'a table of boxes',
      rows(() => '<input type=checkbox aria-label=Export checked>'),
      [['checkbox', 'Export', { nth: 1 }]],
      { label: 'Export', row: 'Larks', from: true, to: false },
    ],
  ])('a change is shown for %s', async (_, html, clicks, change) => {
    const { click, onCard } = await open(`<form method=post>${html}${SAVE}</form>`);
    for (const control of clicks) await click(control);
    expect((await onCard('Save')).changes).toEqual([change]);
  });

  test('a list with no default, and an option with no words, show what was chosen', async () => {
    const { click, onCard } =
      await open(`<form method=post><select id=who aria-label=Author hidden><option>Cy<option value=3></select><span>
      <span role=combobox onclick="who.value = 3; textContent = 'Ann'">Cy</span></span>${SAVE}</form>`);
    await click(['combobox']);
    expect((await onCard('Save')).changes).toEqual([{ label: 'Author', from: 'Cy', to: 'Ann' }]);
  });

  test('another record that is loaded into the form is no change', async () => {
    const { click, onCard } = await open(`<button onclick="bird.value = 'Larks'">Next bird</button>
      <form method=post><input id=bird aria-label=Bird>${SAVE}</form>`);
    await click(['textbox', 'Bird']);
    await click(['button', 'Next bird']);
    expect((await onCard('Save')).changes).toBeUndefined();
  });

  test('nor is one that a button in the form loads', async () => {
    const { click, onCard } = await open(`<form method=post><input aria-label=A><input aria-label=B><input aria-label=C>
      <button type=button onclick="for (const field of form.querySelectorAll('input')) field.value = 'x'">Next bird</button>${SAVE}</form>`);
    await click(['button', 'Next bird']);
    expect((await onCard('Save')).changes).toBeUndefined();
  });

  test.each([
    ['over a form with no button', `${SAVE}<form><input type=checkbox aria-label=Shared></form>`, 'checkbox'],
    [
      'beside a drawn switch',
      `<button role=switch aria-checked=false onclick="ariaChecked = true">Shared</button>${SAVE}`,
      'switch',
    ],
  ])('a Save %s shows its change', async (_, html, role) => {
    const { click, onCard } = await open(html);
    await click([role, 'Shared']);
    expect((await onCard('Save')).changes).toEqual([{ label: 'Shared', from: false, to: true }]);
  });

  test('an editor on another tab shows the text that will be sent', async () => {
    const { fill, click, onCard } = await open(`<form method=post>${FRAMED}${SAVE}</form>`);
    await fill(['textbox', 'Body'], 'New');
    await click(['button', 'Tags']);
    expect((await onCard('Save')).changes).toMatchObject([{ from: 'Old', to: 'New' }]);
  });

  test("approving one document's saves covers no other that has the same editor frame", async () => {
    const { site, run, fill } = await open(PAD);
    await fill(['textbox', 'Text'], 'A');
    await fill(['textbox', 'Text'], 'B');
    expect([run.cards.length, site.writes.length > 1]).toEqual([1, true]);
    await run.call('navigate', { to: site.url('/pad') });
    await fill(['textbox', 'Text'], 'C');
    expect(run.cards.map(({ intent }) => intent.url)).toEqual([site.url(), site.url('/pad')]);
  });

  test('a tab, and a number that is only spelt anew, are no changes', async () => {
    const { click, fill, onCard } =
      await open(`<form method=post><input type=radio role=tab name=tab aria-label=Weights>
      <input type=number step=0.1 id=weight value=1.0 aria-label=Weight><input aria-label=Name value=Owls>${SAVE}</form>
      <script>weight.value = 1</script>`);
    await click(['tab', 'Weights']);
    await fill(['textbox', 'Name'], 'Larks');
    expect((await onCard('Save')).changes).toEqual([{ label: 'Name', from: 'Owls', to: 'Larks' }]);
  });

  test('says how many changes it has no room for', async () => {
    const { onCard } = await open(`<form method=post>${'<input aria-label=Seats value=1>'.repeat(32)}${SAVE}</form>
      <script>for (const field of document.querySelectorAll('input')) field.value = 2</script>`);
    const { changes, moreChanges } = await onCard('Save');
    expect([changes.length, moreChanges]).toEqual([30, 2]);
  });
});
