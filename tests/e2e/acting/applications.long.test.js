// What the pages of large applications do. tests/eval/replay.apps.test.js plays the applications themselves.
import { rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { newFolder, writeFiles } from '../../apps/php.js';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from './hands.js';

const DIAGRAM = `<div id=new style="cursor: move; width: 80px">Filter</div>
  <div style="width: 700px; height: 400px; overflow: auto">
    <svg id=area width=4000 height=4000 style="cursor: crosshair"><rect width=4000 height=4000 fill=#fff /><g id=wires></g></svg>
  </div>
  <script>
    const port = (kind, x) => '<g class=port-' + kind + '><rect x=' + x + ' y=-5 width=10 height=10 style="cursor: crosshair" /></g>';
    function place(name, x, y) {
      area.insertAdjacentHTML('beforeend', '<g style="cursor: move" transform="translate(' + [x, y] + ')">' +
        '<rect x=-50 y=-15 width=100 height=30 fill=#adf /><text x=-30 font-size=10>' + name + '</text>' +
        port('input', -55) + port('output', 45) + '<g style="display: none"><text>Unseen</text></g></g>');
    }
    place('Source', 110, 100);
    const pointOf = ({ clientX, clientY }) => [clientX - area.getBoundingClientRect().x, clientY - area.getBoundingClientRect().y];
    let press;
    onmousedown = (event) => { press = event; };
    onmouseup = (event) => {
      if (press.target.id === 'new') return place('Filter', ...pointOf(event));
      if (!event.target.closest('.port-input')) return;
      const path = (width) => '<path fill=none stroke=#888 stroke-width=' + width + ' d="M' + pointOf(press) + 'L' + pointOf(event) + '" />';
      wires.innerHTML = path(12) + path(2);
      wires.onclick = () => wires.replaceChildren();
    };
  </script>`;

const TERMINAL = `<input aria-label=Other>
  <div id=term style="position: relative; width: 500px; cursor: text">
    <textarea id=keys aria-label=Terminal spellcheck=false style="position: absolute; opacity: 0; width: 1px"></textarea>
    <canvas width=500 height=200></canvas>
  </div>
  <script>
    var [lines, line, from, isSelected] = [['Ready'], '', 0, false];
    term.onmousedown = (event) => { event.preventDefault(); keys.focus(); from = event.clientY; };
    term.onmouseup = (event) => { isSelected = event.clientY > from; };
    term.oncopy = (event) => { if (isSelected) event.clipboardData.setData('text/plain', lines.join('\\n')), event.preventDefault(); };
    keys.onkeydown = (event) => {
      event.preventDefault();
      if (event.key === 'Enter') lines.push(line.toUpperCase()); else line += event.key;
    };
  </script>`;

const WORKBENCH = `<style>
    .actions { position: relative; left: -9999em } tr:hover .actions { position: static }
    .panel { float: left; width: 45%; height: 600px } ul { user-select: none }
  </style>
  <div class="panel left"><button aria-label="New file" onclick="log.push('new')"></button><p id=count>2 files</p>
    <ul><li title=a onclick="log.push('a')"><span>alpha.txt</span> <span id=age>3s ago</span><li title=b><span>beta.txt</span> <span>9s ago</span></ul>
  </div>
  <div class="panel right"><button aria-label=Close></button>
    <table><tr><td><a href=/one>One</a><div class=actions><a href=/edit>Rename</a></div><td>Open<tr><td>Two<td>Shut</table>
    <div class=gutters aria-hidden=true><div class=gutter>4711</div></div>
  </div><script>var log = [];</script>`;

const SIGN_IN = {
  '/': `<button onclick="window.open(location.href.replace('a.test', 'b.test') + 'login', 'login', 'width=400')">Account</button>
    <script>onmessage = ({ origin, data }) => { if (origin.includes('b.test')) document.body.append('Hello, ' + data) }</script>`,
  '/login': `<script>opener?.postMessage('Ada', '*'); window.close()</script>`,
};

inEachBrowser('the pages of applications', (errand) => {
  const open = async (routes) => startHands(errand, (await errand.serve(routes)).url('/', 'a.test'));

  test('places a node in a free spot, wires it, and clicks the wire', async () => {
    const { drag, click, run } = await open(DIAGRAM);
    expect(run.view).not.toContain('Unseen');
    expect(await drag(['draggable', 'Filter'], ['draggable', 'drawing area'])).toMatch(/"Filter" at=33\d,100/);
    const wired = await drag(['draggable', 'output port of Source'], ['draggable', 'input port of Filter']);
    expect(wired.match(/wire "Source → Filter"/g)).toHaveLength(1);
    expect(await click(['wire', 'Source → Filter'])).toContain('- wire "Source → Filter"');
  });

  test('reads a terminal that is drawn on a canvas, without taking the focus to it', async () => {
    const { type, click, run, page } = await open(TERMINAL);
    expect(run.view).toContain('drawn as a picture');
    expect(await type('hello\n', ['textbox', 'Terminal'])).toContain('Ready\nHELLO');
    expect(await page.evaluate('isSelected')).toBe(false);
    await click(['textbox', 'Other']);
    expect(await page.evaluate('document.activeElement.ariaLabel')).toBe('Other');
  });

  test('keeps refs while counts and ages change, and tells of what a hover shows', async () => {
    const { click, run, page } = await open(WORKBENCH);
    expect(run.view).toContain('link "One" (more on hover) | Open');
    expect(run.view).not.toMatch(/Rename|4711/);
    const refs = [run.ref('button', 'New file'), run.ref('listitem', /^alpha/)];
    await page.evaluate(`count.textContent = '3 files'; age.textContent = '1m ago'`);
    for (const ref of refs) await click(ref);
    expect(await page.evaluate('log')).toEqual(['new', 'a']);
    expect(await click(['link', 'One'], 'hover')).toMatch(/link "Rename" \| Open/);
  });

  test('says that a sign-in window cannot answer while pop-ups are blocked', async () => {
    const { click } = await open(SIGN_IN);
    expect(await click(['button', 'Account'])).toContain('unless the user allows pop-ups');
  });
});

const profiles = [];
afterAll(() => {
  for (const profile of profiles) rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
});

function allowingPopups() {
  const profile = newFolder('profile');
  profiles.push(profile);
  writeFiles(profile, {
    'Default/Preferences': JSON.stringify({ profile: { default_content_setting_values: { popups: 1 } } }),
    'prefs.js': 'user_pref("dom.disable_open_during_load", false);\n',
  });
  return { profile };
}

inEachBrowser(
  'a site whose pop-ups are allowed',
  (errand) => {
    test("hears from another origin's sign-in window", async () => {
      const { click, run } = await startHands(errand, (await errand.serve(SIGN_IN)).url('/', 'a.test'));
      expect(await click(['button', 'Account'])).toContain('It can answer this page');
      expect(await run.call('wait', { text: 'Hello, Ada', seconds: 30 })).toContain('is on the page');
    });
  },
  { ownBrowser: allowingPopups },
);
