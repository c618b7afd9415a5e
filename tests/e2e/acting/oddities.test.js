import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from './hands.js';

const PICTURE = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>`;
const MEMBERS = 'children matches contains closest parentElement role id style action method elements submit remove';

inEachBrowser('uncommon controls', (errand) => {
  async function open(html) {
    const site = await errand.serve(`<script>var log = [];</script>${html}`);
    const hands = await startHands(errand, site.url());
    return { site, ...hands, log: () => hands.page.evaluate('log') };
  }

  test("an image map's area, a region of a drawing, and an empty link that covers its card", async () => {
    const { click, log } = await open(`<style>.wide::after { content: ''; position: absolute; inset: 0 }</style>
      <img usemap=#map width=200 height=100 src="${PICTURE}"><map name=map onclick="log.push(event.target.alt)">
        <area shape=poly coords="0,0 90,0 0,90" href=#n alt=North><area shape=circle coords="150,50,9" href=#s alt=South></map>
      <svg><path d="M0 0h40v40H0z" style="cursor: pointer" onclick="log.push('seat')"><title>Seat 1A</title></path></svg>
      <div style="position: relative; height: 80px">Kettle <a class=wide href=#k aria-label=Open onclick="log.push('card')"></a></div>`);
    for (const name of ['South', 'North', 'Open']) await click(['link', name]);
    await click(['button', 'Seat 1A']);
    expect(await log()).toEqual(['South', 'North', 'card', 'seat']);
  });

  test('an icon that is drawn only under the pointer takes the click', async () => {
    const { click, log } =
      await open(`<style>li:hover i::before { content: 'x'; float: left; width: 24px; height: 24px }</style>
      <ul><li onclick="log.push(event.target.localName)">Mail
        <span role=button title=Flag style="display: inline-block; width: 24px; height: 24px"><i></i></span></ul>`);
    await click(['button', 'Flag']);
    expect(await log()).toEqual(['i']);
  });

  test("a tick's picture is no control, a menu's entry is disabled with its button, and a layout is no row", async () => {
    const { run } =
      await open(`<div role=checkbox aria-checked=false aria-label=Pick style="cursor: pointer; width: 40px">
        <div aria-hidden=true><svg class="box__svg fit" width=16 height=16><path d="M1 9l5 5 9-9"/></svg></div></div>
      <ul role=menu><li role=menuitem><a role=button aria-disabled=true href=#>Move</a></ul>
      <table><tr><td><h1>Shop</h1><td><p>Empty it? <button>Confirm</button></table>`);
    expect(run.view).toMatch(/checkbox "Pick"\n.*"Move" disabled/);
    expect(await run.call('find', { text: 'Confirm' })).not.toContain('Shop');
  });

  test('a field that turns its text into a tag has taken it, and a switch has no hidden twin', async () => {
    const { run, fill, failures } =
      await open(`<div><p><b id=tags></b><input aria-label=Tags onblur="tags.append(value); value = ''"></div>
      <button role=switch aria-checked=false>Alerts</button><input type=checkbox aria-hidden=true style="opacity: 0">`);
    expect(run.view).not.toContain('checkbox');
    expect(await fill(['textbox', 'Tags'], 'urgent')).toContain('moved it to an entry');
    expect(failures()).toEqual([]);
  });

  test('nobody is asked about a button behind a dialog', async () => {
    const { run, click } = await open(`<button onclick="cover.hidden = false">Delete</button>
      <div id=cover role=dialog hidden style="position: fixed; inset: 0">Really?</div>`);
    const ref = run.ref('button', 'Delete');
    await click(ref);
    expect(await click(ref)).toContain('covered');
    expect(run.cards).toHaveLength(1);
  });

  test("a form whose fields are named like the DOM's own members", async () => {
    const fields = MEMBERS.split(' ').map((name) => `<input name=${name} size=1>`);
    const { site, fill, find } = await open(
      `<form method=post action=/book>${fields.join('')}<button>Book</button></form>`,
    );
    await fill(await find('children'), '2', { submit: true });
    expect(site.writes).toMatchObject([{ path: '/book', body: expect.stringMatching(/^children=2&matches=&/) }]);
  });

  test('a field that is read-only until focused, a bar with no thumb, and a spin button that only steps', async () => {
    const { fill, log, failures } = await open(`
      <input aria-label=User readonly onfocus="readOnly = false" onchange="log.push(value)">
      <input aria-label=Seats type=number onchange="log.push(value)">
      <div role=slider tabindex=0 aria-label=Volume aria-valuenow=0 style="width: 300px; height: 20px"
        onpointerdown="log.push(this.ariaValueNow = Math.round(event.offsetX / 30) * 10)"></div>
      <div role=spinbutton tabindex=0 aria-label=Guests aria-valuenow=1
        onkeydown="if (event.key === 'ArrowUp') log.push(++this.ariaValueNow)">Guests</div>`);
    await fill(['textbox', 'User'], 'ann');
    await fill(['spinbutton', 'Seats'], '１２');
    await fill(['slider', 'Volume'], '70');
    await fill(['spinbutton', 'Guests'], '3');
    expect(await log()).toEqual(['ann', '12', 70, 2, 3]);
    expect(failures()).toEqual([]);
  });

  test('a list that keeps only the last of several choices is not reported as filled', async () => {
    const { fill, failures } = await open(`<ul role=listbox aria-multiselectable=true
      onclick="for (const item of this.children) item.ariaSelected = item === event.target">
      <li role=option>Red<li role=option>Green</ul>`);
    expect(await fill(['listbox'], 'Red, Green')).toContain('which shows "Green". The choice did not take.');
    expect(failures()).toHaveLength(1);
  });

  test('a scroll area keeps its ref as its rows are replaced, and a sideways one is found with no ref', async () => {
    const { run, page, scroll } =
      await open(`<div id=strip style="width: 80px; overflow: auto"><p style="width: 900px">Wide</div>
      <div id=list style="height: 100px; overflow: auto" onscroll="firstChild.textContent = 'Row ' + scrollTop"><p style="height: 900px">Row 0</div>`);
    const list = run.ref('scrollable', '', { after: 'Wide' });
    for (const direction of ['down', 'down']) expect(await scroll(direction, list)).toContain(`Scrolled [${list}]`);
    await scroll('right');
    expect(await page.evaluate('[strip.scrollLeft, list.scrollTop]')).toEqual([68, 170]);
  });

  test('a control is scrolled out from under a pinned bar or column', async () => {
    const { click, find, log } = await open(`<div style="width: 400px; overflow: auto; display: flex">
        <p style="flex: 0 0 600px"></p><button onclick="log.push('beside')">Beside</button><p style="flex: 0 0 600px"></p>
        <p style="flex: 0 0 100px; position: sticky; right: 0; margin: 0">Pinned</p></div>
      <p style="margin: 1500px 0"><button onclick="log.push('above')">Above</button>
      <p style="position: fixed; inset: 30% 0 0; margin: 0">Cookies`);
    for (const name of ['Beside', 'Above']) await click(await find(name));
    expect(await log()).toEqual(['beside', 'above']);
  });

  test('an alert that comes and goes within an action is reported', async () => {
    const { click } =
      await open(`<button onclick="note.append('Name taken'); setTimeout(() => note.replaceChildren(), 300)">
      Check</button><p id=note role=alert></p>`);
    expect(await click(['button', 'Check'])).toContain('For a moment the page said "Name taken".');
  });
});
