// Controls and effects that show no words of their own, or take a way round.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { withoutRefs } from '../reading/helpers.js';
import { startHands } from './hands.js';

const NOTHING = 'Nothing on the page changed';

const WORDLESS = `<style>.slot:hover, circle.seat:hover { background: #def; fill: #def }
    .down::before { content: ''; display: inline-block; width: 10px; height: 10px; border-radius: 50%; background: #d11 }</style>
  <table tabindex=0><tr><th>Host<th>State<tr><td>alpha<td class=down><tr><td style="cursor: cell">beta<td class=slot></table>
  <p><span style="color: #0a0">●</span> gamma <button><span style="display: block; width: 20px; height: 20px; background: #06c"></span></button>
  <div class=spinner style="width: 20px; height: 20px"></div><a href=#><img src=/edit_16x16.png?v=2 width=16 height=16></a>
  <form tabindex=0><p>Only words</p></form>
  <div role=table><div role=row><b role=columnheader>A</b><b role=columnheader>B</b><b role=columnheader>C</b></div>
    <div role=row><i role=cell aria-colspan=2>wide</i><i role=cell>last</i></div></div>
  <div style="display: grid; grid-template-columns: 60px 60px"><p style="margin: 0">Ada</p><i>31</i><i>Bo</i><i>45</i></div>`;

const EFFECTS = `<button onclick="classList.toggle('starred')">Star</button> <button onfocus="classList.add('has-focus')">Dead</button>
  <button onclick="chart.getContext('2d').fillRect(0, 0, 90, 90)">Zoom</button> <canvas id=chart></canvas>
  <button onclick="fetch('/step').then(() => fetch('/step')).then(() => fetch('/step?last')).then(() => document.body.append('Arrived'))">Route</button>`;

const WIDGETS = `<p>Budget <b id=figure>40</b></p>
  <div class=slider dir=rtl style="position: relative; width: 300px; height: 8px"><div id=knob class=knob
    style="position: absolute; right: 50px; width: 20px; height: 20px; cursor: grab"></div></div>
  <iframe srcdoc="<div contenteditable>Pay by the ninth</div>"></iframe>
  <label>Street <input onfocus="offer.showModal()"></label><dialog id=offer>Join our list <button>No</button></dialog>
  <script>onmousemove = ({ buttons, clientX }) => { if (!buttons) return;
    const pixels = knob.parentNode.getBoundingClientRect().right - clientX;
    knob.style.right = pixels - 10 + 'px'; figure.textContent = Math.round(pixels / 15) * 10; };</script>`;

const PARTS = `<span style="cursor: pointer">Urgent <span>×</span></span>
  <div style="display: flex; cursor: cell"><div>Oslo</div><div>north</div></div>
  <div><span>Volume</span> <b>4</b><div class=slider style="width: 300px"><div class=knob style="width: 20px; height: 20px; cursor: grab"></div></div></div>
  <svg width=300 height=60><g><rect width=90 height=30 style="cursor: move"/><text y=20>Timer</text>
    <g class=port-output><rect x=90 width=9 height=9 style="cursor: crosshair"/></g></g></svg>
  <p><span id=tags></span><input aria-label=Tags onkeydown="if (event.key === ',') { tags.append(value + ' '); value = ''; return false }">
  <p><input aria-label=Amount onkeydown="return /\\d/.test(event.key)">`;

const LOG = `<div style="height: 90vh; overflow: hidden" onwheel="event.preventDefault();
    log.style.marginTop = Math.max(-3000, parseInt(log.style.marginTop) - event.deltaY) + 'px'">
  <div id=log style="margin-top: 0"><p style="height: 3000px; margin: 0">First</p>Last</div></div>`;

const OLD_WAYS = `<a target=pane href="javascript:void (document.body.textContent = 'Ledger')">Books</a>
  <iframe name=pane srcdoc=Start></iframe>
  <form action="javascript:void log.push(part.value)"><input id=part aria-label=Part></form>
  <button onclick="const picker = window.open('', '', 'width=300'); picker.location = '/pick';
    const watch = setInterval(() => picker.closed && log.push('closed') && clearInterval(watch), 50)">Choose</button>
  <div style="width: 500px; overflow: auto; display: flex"><b style="position: sticky; left: 0; flex: 0 0 330px; background: #ccc">Name</b>
    <button style="margin: 0 600px" onclick="log.push('May')">May</button>
    <b style="position: sticky; right: 0; flex: 0 0 70px; background: #ccc">Sum</b></div>
  <script>log = []</script>`;

const FORMATTED = `<input aria-label=Price onblur="value = Number(value.replace(',', '.')).toLocaleString('de', { minimumFractionDigits: 2 })">
  <input aria-label=Pieces onblur="value = value.replace(',', '')"><input id=words aria-label=Words value="one two three">
  <button onclick="document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href: '/route.css',
    onload: show, onerror: show })); history.pushState(0, '', '/claims')">Claims</button>
  <script>const show = () => document.body.append('Nine claims')</script>`;

inEachBrowser('signs other than words', (errand) => {
  const open = async (routes) => startHands(errand, (await errand.serve(routes)).url());

  test('colours, blank slots and merged cells are read', async () => {
    const view = withoutRefs((await open(WORDLESS)).run.view);
    expect.soft(view).toContain('alpha | (image: red dot)\ngridcell "beta" | cell ""');
    expect.soft(view).toMatch(/green dot.*gamma button "" colour=blue/);
    expect.soft(view).toContain('(gauge: loading)\nlink "edit"\nform ""\nOnly words');
    expect.soft(view).toContain('wide | | last');
    expect.soft(view).toContain('Ada | 31\nBo | 45');
  });

  test("a chip's cross, a grid's boxes, a slider and a node's parts are told apart", async () => {
    const view = withoutRefs((await open(PARTS)).run.view);
    for (const control of [
      'button "×"',
      'gridcell "north"',
      'slider "Volume"',
      'draggable "Timer"',
      '"output port of Timer"',
    ])
      expect.soft(view).toContain(control);
  });

  test('keys that became tags have arrived, and keys that were refused have not', async () => {
    const { type, failures, page } = await open(PARTS);
    await type('red,dark blue,gr', ['textbox', 'Tags']);
    expect([failures(), await page.evaluate('tags.textContent')]).toEqual([[], 'red dark blue ']);
    expect(await type('EUR12', ['textbox', 'Amount'])).toContain('not all of it arrived');
  });

  test('a list that moves only on the wheel is scrolled to its end', async () => {
    const { scroll, page } = await open(LOG);
    expect(await scroll('bottom')).toContain('until it stopped');
    expect(await page.evaluate('log.style.marginTop')).toBe('-3000px');
  });

  test('scripts in addresses run, a window that is opened blank closes, and pinned columns hide nothing', async () => {
    const { click, fill, page } = await open({
      '/': OLD_WAYS,
      '/pick': '<button onclick="window.close()">Oslo</button>',
    });
    expect(await click(['link', 'Books'])).toContain('Ledger');
    await fill(['textbox', 'Part'], 'A7', { submit: true });
    await click(['button', 'May']);
    await click(['button', 'Choose']);
    await click(['button', 'Oslo']);
    await expect.poll(() => page.evaluate('log')).toEqual(['A7', 'May', 'closed']);
  });

  test('a decimal comma is understood, words are erased, and a style sheet is waited for', async () => {
    const sheet = () => new Promise((done) => setTimeout(done, 600, ''));
    const { click, fill, press, page } = await open({ '/': FORMATTED, '/route.css': sheet });
    expect.soft(await fill(['textbox', 'Price'], '4100,5')).toContain('"4.100,50", as the page formats it');
    expect.soft(await fill(['textbox', 'Pieces'], '2,5')).toContain('differs');
    await press('End', ['textbox', 'Words']);
    await press('Control+Backspace', undefined, 2);
    expect.soft(await page.evaluate('words.value')).toBe('one ');
    expect(await click(['button', 'Claims'])).toContain('Nine claims');
  });

  test('nothing is said to have changed only where that is so', async () => {
    const step = ({ query }) => new Promise((done) => setTimeout(done, 'last' in query ? 900 : 0, 'ok'));
    const { click } = await open({ '/': EFFECTS, '/step': step });
    for (const name of ['Star', 'Zoom']) expect.soft(await click(['button', name])).not.toContain(NOTHING);
    expect.soft(await click(['button', 'Dead'])).toContain(NOTHING);
    expect(await click(['button', 'Route'])).toContain('Arrived');
  });

  test('a slider is set by its figure, words are selected in a frame, and a dialog is named as a cause', async () => {
    const { fill, select, page } = await open(WIDGETS);
    await fill(['slider'], '170');
    expect(await page.evaluate('figure.textContent')).toBe('170');
    expect(await select('ninth')).toContain('Selected: "ninth"');
    expect(await fill(['textbox', 'Street'], 'Elm 4')).toContain('Join our list');
  });
});
