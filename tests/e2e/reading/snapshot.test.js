import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { readAll, withoutRefs } from './helpers.js';

const FORM = `<title>Account</title><h1>Your account</h1>
  <p>Read <a href="/terms" alt="Not a name">the terms</a> first.</p>
  <p><label>Name <input value='Ann "A" Lee' required></label></p>
  <p><label for="born">Born</label><input id="born" type="date" value="1990-02-03" disabled></p>
  <p><label><input type="checkbox" checked hidden> Newsletter</label></p>
  <p><span id="size">Size</span><select aria-labelledby="size"><option>S<option selected>M</select></p>
  <details><summary>More</summary>Folded away</details>
  <table><tr><th>Who<th>Action<tr><td><div>Alice</div><td><button>Edit</button><tr><td>Bob<td><button>Edit</button></table>
  <ul><li><div>Bread</div></ul><ol start="4"><li>Stir</ol><ul style="list-style: none"><li>Plain</ul>
  <p><input title="[F]" placeholder="Search"><input aria-label="Due" placeholder="DD/MM">
  <pre>one\n  two</pre>`;

const UNDECLARED = `<div style="cursor: pointer"><span>Styled box</span></div>
  <div><input placeholder="Message"><div><svg width="20" height="20"><path d="M0 0 20 10 0 20"/></svg></div></div>
  <div><button><i class="fa fa-trash"></i></button></div>
  <div><button><svg width="9" height="9"></svg><span style="position: absolute; left: -999px">Close</span></button></div>
  <div><button aria-label="Cancel">Delete all</button></div>
  <div style="cursor: pointer"><h3>Card</h3><button>Buy</button></div>
  <div><span><svg width="20" height="20"></svg></span> Ornamented</div>
  <table><tr><td>Row<td><button style="opacity: 0">On hover</button></table>
  <div style="cursor: pointer"><input type="range" aria-label="Volume" style="position: absolute; clip: rect(0 0 0 0)"></div>
  <ul style="position: absolute; top: 0; right: 0"><li>Red<li>Green</ul>`;

const componentsPage = (mode) => `<header>Header</header><the-app><b slot="title">Slotted</b><i>Unslotted</i></the-app>
  <footer>Footer</footer><script>
    const define = (name, html) => customElements.define(name, class extends HTMLElement {
      connectedCallback() { this.attachShadow({ mode: '${mode}' }).innerHTML = html; }
    });
    define('the-button', '<button><slot></slot></button>');
    define('the-table', '<table><tr><th>Name<th><tr><td>Inner<td><the-button>Open</the-button></table>');
    define('the-app', '<h2><slot name="title"></slot></h2><the-table></the-table><iframe srcdoc="In a frame"></iframe>');
  </script>`;

const FAR = '<div style="height: 3000px"></div>';

inEachBrowser('reading a page', (errand) => {
  const open = async (routes) => errand.start((await errand.serve(routes)).url('/'));

  test('gives roles, names, values and states in reading order', async () => {
    expect(withoutRefs((await open(FORM)).view)).toContain(
      [
        '# Your account',
        'Read link "the terms" first.',
        String.raw`textbox "Name" value="Ann \"A\" Lee" required`,
        'textbox "Born" type=date value="1990-02-03" disabled',
        'checkbox "Newsletter" checked',
        'Size combobox "Size" value="M" options="S|M"',
        'button "More" collapsed',
        'table "" 3 rows',
        'Who | Action',
        'Alice | button "Edit"',
        'Bob | button "Edit"',
        '• Bread',
        '4. Stir',
        'Plain',
        'textbox "Search" textbox "Due" placeholder="DD/MM"',
        'one',
        'two',
      ].join('\n'),
    );
  });

  test('lists a widget once, however many parts it is built from', async () => {
    const drawn = 'cursor: pointer; position: absolute; left: 0; width: 20px; height: 20px; margin: 0';
    const run =
      await open(`<p><input type=checkbox aria-label=Watch style="${drawn}; opacity: 0"><span style="${drawn}"></span>
      <p><span role=radio aria-checked=true aria-label=Blue><input type=radio checked></span>
      <p><b id=font>Font</b><span role=combobox aria-labelledby="font now"><span id=now role=textbox aria-readonly=true>Serif</span></span>
      <form class=button><input type=hidden name=section><button>Edit</button></form>`);
    const lines = ['checkbox "Watch"', 'radio "Blue" checked', 'Font combobox "Font" value="Serif"', 'button "Edit"'];
    expect(withoutRefs(run.view)).toContain(`\n${lines.join('\n')}\n`);
  });

  test('names no field after a link or a colon, and marks struck text and a table that goes on', async () => {
    const rows = '<tr><td><input type=checkbox name=pick> <a href=/edit>edit</a>'.repeat(200);
    const run = await open(`<p><b>Database</b>: <input><p>Price <s>20</s> <ins>15</ins></p>
      <table>${rows}</table><p style="position: fixed; bottom: 0; right: 0">Page 1`);
    const view = withoutRefs(run.view);
    expect(view).toContain('textbox "Database"\nPrice ~~20~~ ++15++');
    expect(view).toContain('checkbox "pick" link "edit"\n(More rows below the view.)\nPage 1');
  });

  test('says where a form goes on, and which control opens the menu that has what was sought', async () => {
    const run =
      await open(`<div><input type=checkbox role=button aria-haspopup=true aria-label=More><ul hidden><li><a href=/m>Move page</a></ul></div>
      <form><p><input aria-label=Reason></p>${FAR}<button>Confirm</button></form><p style="position: fixed; top: 0; right: 0">Help`);
    expect(withoutRefs(run.view)).toContain('textbox "Reason"\n(The form goes on below the view.)\nHelp');
    const result = withoutRefs(await run.call('find', { text: 'Move' }));
    expect(result).toContain('No match. There may be one once you open button "More" collapsed');
    expect(result).not.toContain('Move page');
  });

  test('lists controls that are only a styled box or an icon (page:icon-button)', async () => {
    expect(withoutRefs((await open(UNDECLARED)).view)).toContain(
      [
        'button "Styled box"',
        'textbox "Message"',
        'button "icon"',
        'button "trash"',
        'button "Close"',
        'button "Cancel" Delete all',
        'button "Card Buy"',
        '### Card',
        'button "Buy"',
        'Ornamented',
        'Row | button "On hover"',
        'slider "Volume" min=0 max=100 value="50"',
        'option "Red"',
        'option "Green"',
      ].join('\n'),
    );
  });

  test.each(['open', 'closed'])('reads %s shadow roots (page:shadow-dom)', async (mode) => {
    const run = await open(componentsPage(mode));
    const view = withoutRefs(run.view);
    expect(view).toMatch(
      /Header\n## Slotted\ntable "" 2 rows\nName \|\nInner \| button "Open"\nFrame.*\nIn a frame\n.*\nFooter/,
    );
    expect(view).not.toContain('Unslotted');
    expect(await run.call('find', { text: 'open' })).toContain(`[${run.ref('button', 'Open')}] button "Open"`);
  });

  test('reads frames in place, and says which it leaves out', async () => {
    await errand.settings({ blockedSites: ['c.test'] });
    const site = await errand.serve({
      '/': () => `<p>Before</p><iframe title="Payment" height="300" src="${site.url('/outer', 'b.test')}"></iframe>
        <iframe src="${site.url('/private', 'c.test')}"></iframe><iframe hidden src="/private"></iframe>
        <iframe sandbox srcdoc="<button>Sandboxed</button>"></iframe><p>After</p>`,
      '/outer': () => `<button>Outer</button><iframe width="200" src="${site.url('/inner', 'a.test')}"></iframe>`,
      '/inner': '<button>Inner</button>',
      '/private': 'Not for the model',
    });
    const run = await errand.start(site.url('/'));
    expect(run.view).toMatch(/Before\nFrame "Payment": b\.test.*"Outer".*"Inner".*left out.*"Sandboxed".*After/s);
    expect(new Set(['Outer', 'Inner', 'Sandboxed'].map((name) => run.ref('button', name))).size).toBe(3);
    expect(await run.call('find', { text: 'inner' })).toMatch(/button "Inner"\nA frame was not searched/);
    expect(await run.call('read_page', { ref: run.ref('button', 'Inner') })).toContain('button "Inner"');
    expect(run.request.text).not.toContain('Not for the model');
  });

  test('puts an open dialog first, declared or not', async () => {
    const run = await open(`<p>Behind</p><div class="modal" style="position: fixed; inset: 0">Home-made</div>
      <dialog><h2>Leave?</h2><button>Stay</button></dialog><script>document.querySelector('dialog').showModal()</script>`);
    expect(withoutRefs(run.view)).toMatch(
      /\ndialog "Leave\?"\n## Leave\?\nbutton "Stay"\ndialog ""\nHome-made\n.*behind.*\nBehind/,
    );
  });

  test('gives the view with an outline, and a section by its heading', async () => {
    const filler = '<p>Filler</p>'.repeat(1000);
    const run = await open(`<p>Near</p>${FAR}<h2>Prices</h2><p>Ten euros</p><h3>Tax</h3><p>None</p><h2>Contact</h2>
      <div><button style="position: fixed; top: 0">Pinned</button>${filler}</div>`);
    expect(withoutRefs(run.view)).toMatch(
      /Near\nbutton "Pinned"\n\d+ screens below the view: heading "Prices" heading "Tax"/,
    );
    const section = await run.call('read_page', { ref: run.ref('heading', 'Prices') });
    expect(section).toContain('## Prices\nTen euros\n### Tax\nNone');
    expect(section).not.toContain('Contact');
  });

  test('shows only what is in view of an inner scroll area or a long log', async () => {
    const lines = Array.from({ length: 500 }, (_, index) => `line ${index}.`);
    const run = await open(`<div aria-label="Chat" style="height: 90px; overflow: auto">${lines.join('<br>')}</div>
      <pre>${lines.join('\n').replaceAll('line', 'log')}</pre>`);
    expect(run.view).toMatch(/scrollable "Chat" \(\d+ screens below\)\nline 0\..*log 20\./s);
    expect(run.view).not.toMatch(/line 20\.|log 200\./);
    expect(await run.call('read_page', { ref: run.ref('scrollable', 'Chat') })).toContain('line 499.');
  });

  test('hands a huge page out in parts that lose nothing (page:huge-snapshot)', async () => {
    const names = Array.from({ length: 3000 }, (_, index) => `endpoint ${index}`);
    await errand.profile({ contextWindow: 200_000 });
    const run = await open(names.map((name) => `<details><summary>${name}</summary>Text</details>`).join(''));
    expect(run.view.length).toBeLessThan(4000);
    expect(await run.call('find', { text: 'endpoint 2990' })).toMatch(/^\[\w+\] button "endpoint 2990"/m);

    const parts = await readAll(run);
    expect(parts.length).toBeGreaterThan(2);
    expect(Math.max(...parts.map((part) => part.length))).toBeLessThan(41_000);
    expect(parts.join('\n').match(/endpoint \d+/g)).toEqual(names);
    expect(await run.call('read_page', { cursor: 'old-5' })).toContain('without a cursor');
  });
});
