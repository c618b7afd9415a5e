// Forms and controls as older admin applications build them.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { withoutRefs } from '../reading/helpers.js';
import { NOTE, startHands } from './hands.js';

const TOOLTIPS = `<input type=checkbox id=chk_2 title=Core> <button id=sorta title="Sort trees" onclick="document.title = 'sorted'"><i class="fa fa-sort">&nbsp;</i></button>
  <script>onmouseover = ({ target }) => {
    const owner = target.closest('[title]');
    if (owner) { owner.title = ''; owner.setAttribute('aria-describedby', 'tip') }
  }</script>`;
const HELP = 'A longer name, which others see beside everything that you write or change here.';
const NAMES = `<div><div>Full name<span hidden>${HELP}</span></div><div><input name=fn></div></div>
  <div><div>Phone</div><div><input name=p placeholder="1 (702) 123-4567"></div></div>
  <label>Pass expires <input name=password_expiry value=365></label> <label>Token (expires in 30 days) <input value=k7Qx91zz></label>
  <span title="Add tree"><a href=/new><i class="fa fa-plus" style="display: inline-block; width: 12px; height: 12px"></i></a></span>
  <div><label><input type=checkbox id=m style="display: none"><span style="display: inline-block; width: 30px; height: 16px; cursor: pointer; background: grey"></span></label><label for=m>Locked</label></div>
  <div><label for=tags>Tags</label><input readonly tabindex=-1 aria-hidden=true style="position: absolute"><input id=tags style="position: relative"></div>`;
const SCRIPTED = `<form method=post action=/users><input name=name aria-label=Name><input name=mail aria-label=Mail>
  <p style="height: 400px"></p><div style="cursor: pointer" onclick="parentElement.submit()">Save</div><div style="cursor: pointer">Cancel</div></form>`;
const INLINE = `<form onsubmit="event.preventDefault(); note.className = 'has-error'; note.textContent = 'This field is required'">
  <input name=title aria-label=Title value=Dune><button>ok</button><div id=note></div></form>`;
const UPLOADS = `<a href=/search style="position: relative; z-index: 1; display: inline-block; width: 600px; height: 90px">Search</a>
  <span style="display: inline-block; position: relative; overflow: hidden; cursor: pointer">Upload<input type=file
    style="position: absolute; top: 0; right: 0; font-size: 100px; opacity: 0" onchange="document.title = files[0].name"></span>`;
const SLOTS = `<input id=field readonly aria-label="Delivery date" onclick="slots.hidden = false">
  <ul id=slots hidden onclick="field.value = event.target.textContent; hidden = true"><li>4 March 2031 09:00</li><li>4 March 2031 10:00</li></ul>`;
const drawnField = (label, control) => `<div><div><span class=field-label style="cursor: pointer">${label}</span></div>
  <div><div><div><div>${control}</div></div></div></div></div>`;
const FORMLESS = `<button onclick="notice.hidden = false">check</button>
  <div id=notice class="v-notice danger" hidden>The following fields have invalid values: Name</div>
  ${drawnField('Price', `<input type=number id=price><span role=button onclick="price.stepDown()">keyboard arrow down</span>`)}
  ${drawnField('Tags', '<input id=entry>')}${drawnField('Notes', '<input>')}
  <script>const tags = []; entry.onkeydown = (event) => {
    if (event.key !== ',' && event.key !== 'Enter') return;
    event.preventDefault(); tags.push(entry.value.trim()); entry.value = '';
  }</script>`;
const PICKER = `<form method=post action=/users><span hidden><button onclick="return false">Ok</button></span>
  <input name=name aria-label=Name><button>Save</button></form>`;
const DEAF =
  '<form method=post action=/users onsubmit="return false"><input name=name aria-label=Name><button>Save</button></form>';
const JUMP = `<select aria-label=Add onchange="location = value; selectedIndex = 0"><option value="">Add<option value=/new>Link</select>`;
const inDialog = (fields) => `<dialog id=box>${fields}<p style="height: 200px"></p>
  <button type=button>Cancel</button><button type=button onclick="document.title = 'saved'">Save</button></dialog><script>box.showModal()</script>`;
const STEPPED = `<div><input aria-label=Name><span><input id=count role=spinbutton aria-label=Count>
  <button type=button onclick="count.value--">chevron down</button></span></div>`;
const CHECKED = `<input aria-label=Name oninput="hint.hidden = false"><div id=hint class=field-error hidden>That name already exists.</div>`;
const CAPTIONED = `<div><input type=hidden id=kept><div role=combobox aria-label=Milestone aria-expanded=false tabindex=0
  onclick="items.hidden = false">Milestone</div><div id=items role=listbox hidden onclick="kept.value = 1; hidden = true"><div role=option>v1</div></div></div>`;
const TREE = `<div role=combobox aria-label=Region aria-expanded=false tabindex=0 onclick="ariaExpanded = !(items.hidden = !items.hidden)">None</div>
  <div id=items role=listbox hidden style="position: absolute"><div role=option>Europe</div><div role=option>Asia</div></div>`;
const column = (
  name,
  cards = '',
) => `<div style="width: 200px"><div class=bar style="display: flex"><h5>${name}</h5><span>0</span></div>
  <div style="height: 200px" ondragover="event.preventDefault()" ondrop="document.title = '${name}'">${cards}</div></div>`;
const BOARD = `<div style="display: flex">${column('Open', '<div draggable=true>Printer</div>')}${column('Done')}</div>`;
const BESIDE = `<div><label>Versioning</label> <a href=/help>Help</a><select><option>None</select></div>
  <div><div><ul><li>Issue cannot be blank</ul></div><p><input name=relation></div>
  <fieldset><legend>Notes</legend><button>Bold</button><textarea></textarea><label><input type=checkbox> Private</label></fieldset>
  <table><tr><td title="New to Open"><input type=hidden><input type=checkbox name=t></table>
  <label for=pass>Password <a href=/lost>Lost it?</a></label><input id=pass type=password>`;
const AMOUNT = `<input aria-label=Price oninput="value = value.replace(/[^\\d,]/g, '')">`;
const OVER_TOOLBAR = `<div><input aria-label=Subject></div>
  <div style="position: absolute; width: 300px; height: 40px"><button>Bold</button></div>`;
const bookmark = (title) => `<div class=entry><h2>${title}</h2><div><input type=checkbox name=id checked></div></div>`;
const TICKED = `<table><tr class=filter><td><input type=checkbox checked> Status</table><button>Delete selected</button>
  <div>${bookmark('Owls')}${bookmark('Larks')}</div>`;
const FILE_FORM = `<form method=post action=/users enctype=multipart/form-data><input type=file name=f aria-label=File><button>Upload</button></form>`;
const FILTERED = `<label class="q-field q-select q-field--outlined">Colour <span id=chosen></span><input type=search role=combobox oninput="items.hidden = false"></label>
  <div id=items role=listbox hidden onclick="chosen.textContent = event.target.textContent; hidden = true"><div role=option>green</div></div>`;
const EMPTY_SPINNER = `<div role=spinbutton tabindex=0 aria-label=Hour aria-valuemin=1 aria-valuemax=12
  onkeydown="if (event.key === 'ArrowUp') textContent = ariaValueNow = Number(ariaValueNow) + 1">--</div>`;

const SUGGESTING = ['Filter', 'Period']
  .map(
    (name) => `<span><input role=combobox aria-label=${name} oninput="nextElementSibling.textContent = 'payee:' + value"
    onkeydown="if (event.key === 'Enter') document.title = 'sent ' + value"><div role=listbox>tag:</div></span>`,
  )
  .join('');
const GROWING = `<input role=combobox aria-expanded=false aria-label=Account oninput="more.hidden = false"><button id=more hidden>m</button>`;
const HOVER_MENU = `<style>ul { display: none } span:hover > ul { display: block }</style>
  <span role=menuitem tabindex=0>Edit<ul role=menu><li role=menuitem>Align</ul></span>`;
const CANVAS_GRID = `<div style="position: relative" onclick="document.title = 'picked'"><div><canvas></canvas></div>
  <div style="position: absolute; inset: 0; overflow: auto"></div></div>`;
const LABELLER = `<p onmouseup="getSelection().getRangeAt(0).surroundContents(document.createElement('mark')); getSelection().empty()">A fine kettle</p>`;
const WARNING = `<button onclick="box.showModal()">Submit answers</button><dialog id=box>Warning <p>A choice is required.</p><button>OK</button></dialog>`;

inEachBrowser('admin pages', (errand) => {
  async function open(html, options) {
    const site = await errand.serve({
      '/': html,
      'POST /users': 'Saved',
      '/new': 'New link',
      '/order/8/ship': '<p class=errornote>The order cannot be shipped.</p>',
    });
    return { site, ...(await startHands(errand, site.url(), options)) };
  }

  test('a control keeps its name while a tooltip has its title', async () => {
    const { click, page, failures } = await open(TOOLTIPS);
    await click(['checkbox', 'Core']);
    await click(['button', 'Sort trees']);
    expect([await page.$eval('input', (box) => box.checked), await page.title(), failures()]).toEqual([
      true,
      'sorted',
      [],
    ]);
  });

  test('controls are listed once, by the words that a person sees', async () => {
    const view = withoutRefs((await open(NAMES)).run.view);
    for (const line of ['textbox "Full name"', 'textbox "Phone"', '"Pass expires" value="365"', 'link "Add tree"'])
      expect(view).toContain(line);
    expect(view).not.toContain('k7Qx91zz');
    expect([view.match(/checkbox/g).length, view.match(/textbox "Tags"/g).length]).toEqual([1, 1]);
  });

  test('a field is not named by the help, the error or the link beside its label', async () => {
    const view = withoutRefs((await open(BESIDE)).run.view);
    for (const name of [
      'combobox "Versioning',
      'textbox "relation',
      'textbox "Notes',
      '"New to Open',
      'textbox "Password',
    ])
      expect(view).toContain(`${name}"`);
  });

  test('an amount is typed with the decimal mark that its field takes', async () => {
    const { fill, page, failures } = await open(AMOUNT);
    await fill(['textbox', 'Price'], '12.50');
    expect([await page.$eval('input', ({ value }) => value), failures()]).toEqual(['12,50', []]);
  });

  test('a select whose field has the type of a search is chosen from', async () => {
    const { fill, page } = await open(FILTERED);
    await fill(['combobox'], 'green');
    expect(await page.$eval('#chosen', ({ textContent }) => textContent)).toBe('green');
  });

  test('a spin button that is empty is set', async () => {
    const { fill, page } = await open(EMPTY_SPINNER);
    await fill(['spinbutton'], '3');
    expect(await page.$eval('div', ({ textContent }) => textContent)).toBe('3');
  });

  test('a toolbar under a field is no list of suggestions', async () => {
    const { fill } = await open(OVER_TOOLBAR);
    expect(await fill(['textbox', 'Subject'], 'Leak')).not.toContain('suggestions');
  });

  const moveOnCard = (run) => run.eventsOf('card_raised')[0].card.intent.moves[0];

  test('the card for a Save under a form shows what was edited in that', async () => {
    const { fill, click, run } = await open(inDialog('<form><input aria-label=Name value=vm></form>'));
    await fill(['textbox', 'Name'], 'desk');
    expect(await click(['button', 'Save'])).toContain('No request followed');
    expect(moveOnCard(run).changes).toEqual([{ label: 'Name', from: 'vm', to: 'desk' }]);
  });

  test('a card names the ticked records of a list with no table, and no filter', async () => {
    const { click, run } = await open(TICKED);
    await click(['button', 'Delete selected']);
    expect(moveOnCard(run).ticked).toEqual({ names: ['Owls', 'Larks'], count: 2 });
  });

  test('a field stays the same as its suggestions change', async () => {
    const { fill, page } = await open(SUGGESTING);
    await fill(['combobox', 'Filter'], 'Ann', { submit: true });
    expect(await page.title()).toBe('sent Ann');
  });

  test('a button that typing brings out is no suggestion', async () => {
    const { fill } = await open(GROWING);
    expect(await fill(['combobox', 'Account'], 'Bank')).not.toContain('offers');
  });

  test('a click opens a menu that its entry shows under the pointer', async () => {
    const { click } = await open(HOVER_MENU);
    expect(await click(['menuitem', 'Edit'])).toContain('menuitem "Align"');
  });

  test('a canvas is clicked through its own scroller', async () => {
    const { click, page } = await open(CANVAS_GRID);
    await click(['canvas']);
    expect(await page.title()).toBe('picked');
  });

  test('words that the page marks as they are selected have been selected', async () => {
    const { select, failures } = await open(LABELLER);
    expect([await select('kettle'), failures()]).toEqual([expect.stringContaining('has marked'), []]);
  });

  test('a save that only brings a warning has failed', async () => {
    const { click, failures } = await open(WARNING);
    expect(await click(['button', 'Submit answers'])).toContain('not sent. Warning A choice is required');
    expect(failures()).toHaveLength(1);
  });

  test('the caret reaches both ends of an editor', async () => {
    const { type, press, page } = await open(
      '<div contenteditable id=text aria-label=Text><p>b</p><p><i>c</i></p> </div>',
    );
    await type('d', ['textbox', 'Text']);
    await press('Control+Home');
    await type('a');
    await press('Control+End');
    await type('e');
    expect(await page.evaluate('[...text.children].map((line) => line.textContent)')).toEqual(['ab', 'cde']);
  });

  test('choosing a file and pressing Upload asks once', async () => {
    const { fill, run, site } = await open(FILE_FORM, { files: [NOTE] });
    await fill(['button', /File/], NOTE.name, { submit: true });
    expect([run.eventsOf('card_raised').length, site.writes.length]).toEqual([1, 1]);
  });

  test('a form whose Save is no button is sent by it', async () => {
    const { fill, site } = await open(SCRIPTED);
    await fill(['textbox', 'Name'], 'Ann', { submit: true });
    expect(site.writes.map(({ path }) => path)).toEqual(['/users']);
  });

  test('an editor that refuses to be empty has failed', async () => {
    const { fill, failures } = await open(INLINE);
    expect(await fill(['textbox', 'Title'], '', { submit: true })).toContain('The form was not sent');
    expect(failures()).toHaveLength(1);
  });

  test('a file field that reaches far beyond its button takes a file', async () => {
    const { fill, page } = await open(UPLOADS, { files: [NOTE] });
    await fill(['button', /Upload/], NOTE.name);
    expect(await page.title()).toBe(NOTE.name);
  });

  test('a slot is chosen from a list, though its field is called a date', async () => {
    const { fill, page } = await open(SLOTS);
    await fill(['textbox', 'Delivery date'], '4 March 2031 10:00');
    expect(await page.$eval('input', ({ value }) => value)).toBe('4 March 2031 10:00');
  });

  test('fields in no form are named, and are not sent by a stepper or the next label', async () => {
    const { fill, page } = await open(FORMLESS);
    await fill(['spinbutton', 'Price'], '100', { submit: true });
    await fill(['textbox', 'Tags'], 'solo', { submit: true });
    await fill(['textbox', 'Tags'], 'red, blue');
    expect(await page.evaluate('[price.value, ...tags]')).toEqual(['100', 'solo', 'red', 'blue']);
  });

  test('a save of such fields that the page refuses has failed', async () => {
    const { click, failures } = await open(FORMLESS);
    expect(await click(['button', 'check'])).toContain('not sent. The following fields have invalid values');
    expect(failures()).toHaveLength(1);
  });

  test("a form is sent by its own button, past a widget's unseen one", async () => {
    const { fill, site } = await open(PICKER);
    await fill(['textbox', 'Name'], 'Ann', { submit: true });
    expect(site.writes.map(({ path }) => path)).toEqual(['/users']);
  });

  test('a form that sends nothing says so', async () => {
    const { click } = await open(DEAF);
    expect(await click(['button', 'Save'])).toContain('No request followed');
  });

  test('a list that leads to another page has not failed', async () => {
    const { fill, failures } = await open(JUMP);
    expect(await fill(['combobox', 'Add'], 'Link')).toContain('New link');
    expect(failures()).toEqual([]);
  });

  test('a file that its field does not take raises no card', async () => {
    const { fill, run } = await open('<input type=file aria-label=Cover accept="image/*">', { files: [NOTE] });
    expect(await fill(['button', 'Cover'], NOTE.name)).toContain('takes only image/*');
    expect(run.cards).toEqual([]);
  });

  test('a button that wraps its own likeness is one control', async () => {
    const bold = `<div role=button aria-label=Bold tabindex=-1 style="display: inline-block" onclick="document.title = 'bold'"><button role=presentation tabindex=-1 style="cursor: pointer">B</button></div>`;
    const { click, page, run } = await open(bold);
    await click(['button', 'Bold']);
    expect([await page.title(), run.view.match(/button/g).length]).toEqual(['bold', 1]);
  });

  test.each([STEPPED, '<form onsubmit="return false"><input aria-label=Name></form>'])(
    'a dialog is sent by the Save in its footer (%#)',
    async (fields) => {
      const { fill, page } = await open(inDialog(fields));
      await fill(['textbox', 'Name'], 'Ann', { submit: true });
      expect([await page.title(), await page.evaluate('window.count?.value ?? ""')]).toEqual(['saved', '']);
    },
  );

  test('a dialog that objected as it was filled has not been saved', async () => {
    const { fill, failures } = await open(inDialog(CHECKED));
    expect(await fill(['textbox', 'Name'], 'Ann', { submit: true })).toContain('not sent. That name already exists.');
    expect(failures()).toHaveLength(1);
  });

  test('a choice that is not on offer leaves its dialog open', async () => {
    const { fill, page } = await open(inDialog(TREE));
    expect(await fill(['combobox', 'Region'], 'Peru')).toContain('There is no option');
    expect(await page.evaluate('[box.open, items.hidden]')).toEqual([true, true]);
  });

  test('a list that keeps its caption has taken a choice that it stores', async () => {
    const { fill, failures, page } = await open(CAPTIONED);
    await fill(['combobox', 'Milestone'], 'v1');
    expect([await page.evaluate('kept.value'), failures()]).toEqual(['1', []]);
  });

  test('a file that the page refuses has not been given', async () => {
    const picky = `<input type=file aria-label=Cover onchange="hint.hidden = false"><p id=hint role=alert hidden>Invalid file size.</p>`;
    const { fill, failures } = await open(picky, { files: [NOTE] });
    expect(await fill(['button', 'Cover'], NOTE.name)).toContain('refused that. Invalid file size.');
    expect(failures()).toHaveLength(1);
  });

  test('a link that acts has failed if its page says so', async () => {
    const { click, failures } = await open('<a href=/order/8/ship>Ship</a>');
    expect(await click(['link', 'Ship'])).toContain('The error: The order cannot be shipped.');
    expect(failures()).toHaveLength(1);
  });

  test("a switch has its label's title, and a link does not repeat its picture", async () => {
    const { run } = await open(`<table><tr><th>info<tr><td><label title=Pause><input type=checkbox></label></table>
      <a href=#all><img alt=all width=9 height=9>All (5)</a>`);
    expect(withoutRefs(run.view)).toMatch(/checkbox "Pause".*link "All \(5\)"/s);
  });

  test("a setting's value has the label of its switch, and a chosen filter says so", async () => {
    const { run } =
      await open(`<table><tr><td><input type=checkbox id=on><label for=on>Most peers:</label><td><input id=max_value></table>
      <a href=#old class=selectedFilter>Old</a>`);
    expect(withoutRefs(run.view)).toMatch(/textbox "Most peers:".*link "Old" looks-selected/s);
  });

  test('a field is not named by a sample or an id, and a hint in an editor is no value', async () => {
    const { run } =
      await open(`<div><div><div class=formFieldName>Latitude</div></div><div><input placeholder="example 38.88"></div></div>
      <div><div class=label>Copy to</div><div><input style="display: none"><div><div><input id=cc-widget></div></div></div></div>
      <iframe srcdoc="<body contenteditable class=placeholder aria-label=Reply>Type here"></iframe>
      <div contenteditable class=placeholder aria-label=Note>Milk</div>`);
    expect(withoutRefs(run.view)).toMatch(
      /textbox "Latitude".*textbox "Copy to".*textbox "Reply"(?! value).*textbox "Note" value="Milk"/s,
    );
  });

  test('a search box beside "Columns" is no secret, a chip is no label, and an editor has that of its box', async () => {
    const { run } =
      await open(`<div><div><input aria-label=Search></div><div><button data-testid=column-visibility>Columns</button></div></div>
      <div><div>offline<div role=button aria-label="Remove offline">x</div></div><div><input role=combobox name=workers></div></div>
      <div><label for=box>Value</label><div id=box><div><div contenteditable>{oops</div></div></div></div>`);
    expect(withoutRefs(run.view)).toMatch(/textbox "Search"(?! masked).*combobox "workers".*textbox "Value"/s);
  });

  test('what can be dragged is not pressed at its exact middle', async () => {
    const { click, page } =
      await open(`<div role=button draggable=true style="position: fixed; inset: 0 auto auto 0; width: 80px; height: 40px"
      onpointerdown="document.title = Math.hypot(event.clientX - 40, event.clientY - 20) > 1">Files</div>`);
    await click(['button', 'Files']);
    expect(await page.title()).toBe('true');
  });

  test('an editor of code is never empty on the way to its new text', async () => {
    const { fill, page } =
      await open(`<pre contenteditable aria-label=Cell oninput="document.title += '[' + textContent + ']'"
      onpaste="textContent = event.clipboardData.getData('text/plain'); return false">a + 1</pre>`);
    await fill(['textbox', 'Cell'], 'b + 2');
    expect([await page.title(), await page.$eval('pre', (cell) => cell.textContent)]).toEqual(['', 'b + 2']);
  });

  test('a drawn tick box has a ref, and fields have the words before them', async () => {
    const named = '<label for=author>Name</label><input id=author placeholder="John Doe">';
    const { run } =
      await open(`<div class=taskCheckbox style="width: 16px; height: 16px; background: url(/off.png)"></div>
      <p>By thread: <input type=checkbox></p><p>${named}</p><p>${named}</p>`);
    expect(withoutRefs(run.view)).toMatch(
      /button "task checkbox".*checkbox "By thread:".*textbox "Name" .*textbox "Name" /s,
    );
  });

  test('a drag satisfies a page that counts its moves', async () => {
    const { run, page } = await open(`<div role=button style="width: 40px" onmousedown="let moves = 0;
      document.onmousemove = () => { moves++ }; document.onmouseup = () => { document.title = moves > 10 }">Event</div>`);
    await run.call('drag', { from: run.ref('button', 'Event'), dx: 200, dy: 100 });
    expect(await page.title()).toBe('true');
  });

  test("a click with another tool's arguments is refused", async () => {
    const { run, page } = await open(`<button onclick="document.title = 'pressed'">Row</button>`);
    const refusal = await run.call('click', { ref: run.ref('button', 'Row'), button: 'right' });
    expect([refusal.includes('no argument "button"'), await page.title()]).toEqual([true, '']);
  });

  test('a heading that shows no sign of sorting is found by itself', async () => {
    const { run, page } = await open(`<table><thead onmouseup="document.title = event.target.textContent">
      <tr><th>Name<th>Owner<th>Size</thead><tr><td>Owl<td>Ann<td>4</table>`);
    const [, ref] = /\[(\d+)\]/.exec(await run.call('find', { text: 'Size' }));
    await run.call('click', { ref });
    expect(await page.title()).toBe('Size');
  });

  test('a drop on an open branch lands on its own row', async () => {
    const leaf = (name) => `<li role=treeitem><a>${name}</a>`;
    const { drag, page } =
      await open(`<ul role=tree onmouseup="document.title = event.target.closest('li').firstChild.textContent">
      <li role=treeitem aria-expanded=true><a>About</a><ul role=group>${leaf('Careers')}${leaf('Pricing')}</ul>${leaf('Press')}</ul>`);
    await drag(['treeitem', 'Press'], ['treeitem', 'About']);
    expect(await page.title()).toBe('About');
  });

  test("an icon has the name of its script's tooltip", async () => {
    const { run } = await open(
      '<button style="width: 20px; height: 20px"><span data-app-tooltip=Edit></span></button>',
    );
    expect(run.view).toContain('button "Edit"');
  });

  test('a slider is let go', async () => {
    const { fill, page } = await open(
      '<input type=range max=20 aria-label=Level onpointerup="document.title = value">',
    );
    await fill(['slider', 'Level'], '12');
    expect(await page.title()).toBe('12');
  });

  test('a lost first key is noticed behind a like letter', async () => {
    const { type } = await open(`<input aria-label=Part value=Nuts oninput="value = value.replace('S', '')">`);
    expect(await type('Six', ['textbox', 'Part'])).toContain('not all of it arrived');
  });

  test('an empty link is the picture around it', async () => {
    const tab = `<div title=Files style="width: 38px; height: 28px; background: grey" onclick="document.title = title"><a href=#files></a></div>`;
    const { click, page } = await open(`<div style="position: relative; height: 200px">${tab}Activity</div>`);
    await click(['link', 'Files']);
    expect(await page.title()).toBe('Files');
  });

  test('a card is dropped in the empty column under a heading', async () => {
    const { drag, find, page } = await open(BOARD);
    await drag(['draggable', 'Printer'], await find('Done', 'heading'));
    expect(await page.title()).toBe('Done');
  });
});
