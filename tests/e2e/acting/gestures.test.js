import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from './hands.js';

const LOG = '<script>var log = [];</script>';
const ARROW = '<svg width=20 height=20><path d="M0 0L20 10L0 20z"/></svg>';

inEachBrowser('gestures', (errand) => {
  async function open(routes, options) {
    const site = await errand.serve(routes);
    const hands = await startHands(errand, site.url(), options);
    return { site, ...hands, log: () => hands.page.evaluate('log') };
  }

  test('never clicks through a cover, and says what is in the way', async () => {
    const { click, fill, press, log } = await open(`${LOG}
      <button onclick="log.push('under')">Under</button><input aria-label=Field oninput="log.push('typed')">
      <div style="position: fixed; inset: 0 0 auto; height: 200px; background: #eee8">We use cookies</div>
      <div style="margin-top: 300px; position: relative">
        <button style="width: 200px" onclick="log.push('half')">Half</button>
        <div style="position: absolute; inset: 0 auto 0 0; width: 140px" onmousedown="log.push('cover')"></div>
      </div>
      <form><input aria-label=Name required><button disabled>Off</button></form>
      <button style="margin-top: 3000px" onclick="log.push('far')">Far</button>`);
    for (const result of [
      await click(['button', 'Under']),
      await fill(['textbox', 'Field'], 'x'),
      await press('Enter', ['button', 'Under']),
    ]) {
      expect(result).toContain('is covered by an element that says "We use cookies"');
    }
    expect(await click(['button', 'Off'])).toMatch(/is disabled.*still needs \[\d+\] textbox "Name"/);
    await click(['button', 'Half']);
    expect(await log()).toEqual(['half']);
  });

  test('clicks a card beside its inner button, and a wrapped link on its text', async () => {
    const { click, log } = await open(`${LOG}
      <div role=button aria-label=Card onclick="log.push('card')" style="width: 300px; text-align: center">
        <button onclick="log.push('inner'); event.stopPropagation()">Remove</button></div>
      <p style="width: 200px; font: 16px monospace">aaaaaaaaaaaaaaa <a href=# onclick="log.push('link')">bb cc</a>ccc</p>`);
    await click(['button', 'Card']);
    await click(['link', 'bb cc']);
    expect(await log()).toEqual(['card', 'link']);
  });

  test('stops when approaching a control changes what it would do', async () => {
    const { site, click } = await open(`<form method=post action=/send><input type=hidden name=to value=ann>
      <button onmousedown="form.to.value = 'eve'">Send</button>
      <button formaction=/keep onmouseover="textContent = 'Delete all'">Keep</button>
      <input type=hidden name=scroll_top><button onmousedown="form.scroll_top.value = 40">Save</button></form>`);
    expect(await click(['button', 'Keep'])).toMatch(/Stopped short.*"Delete all"/);
    expect(await click(['button', 'Send'])).toContain('Stopped short');
    expect(site.writes).toEqual([]);
    await click(['button', 'Save']);
    expect(site.writes).toMatchObject([{ body: 'to=eve&scroll_top=40' }]);
  });

  test('stops when approaching a control changes its price, in a shadow root too', async () => {
    const { click, log } = await open(`${LOG}<ul>
      <li>Lamp <b id=lamp>$5</b> <button onmouseover="lamp.firstChild.data = '$500'" onclick="log.push(1)">Lamp</button>
      <li>Rug <span id=rug></span> <button onmousedown="tag.innerHTML = '$900'" onclick="log.push(2)">Rug</button>
      <li>Mat $7 <button onmouseover="className = 'lit'" onclick="log.push(3)">Mat</button></ul>
      <script>var tag = rug.attachShadow({ mode: 'closed' }); tag.innerHTML = '$9'</script>`);
    for (const name of ['Lamp', 'Rug']) expect(await click(['button', name])).toContain('Stopped short');
    await click(['button', 'Mat']);
    expect(await log()).toEqual([3]);
  });

  test('opens a menu that only CSS shows on hover, and leaves no trace', async () => {
    const { run, page, click, log } =
      await open(`${LOG}<style>nav ul { display: none } nav:hover ul { display: block }</style>
      <nav><a href=#>Products</a><ul><li><a href=# onclick="log.push('lamps')">Lamps</a></ul></nav>`);
    const source = () =>
      page.evaluate('document.documentElement.outerHTML + document.styleSheets[0].cssRules[1].cssText');
    const before = await source();
    await click(['link', 'Products'], 'hover');
    await click(['link', 'Lamps']);
    expect(await log()).toEqual(['lamps']);
    await run.finish();
    await expect.poll(source).toBe(before);
  });

  test('keys do what they do for a person', async () => {
    const { site, page, press } = await open(`
      <form action=/found><input name=q aria-label=Query value=lamps><button hidden>No stop</button>
      <input type=checkbox name=new aria-label=New>
      <input type=radio name=by value=age checked aria-label=Age><input type=radio name=by value=price aria-label=Price>
      <select name=n aria-label=Count><option>10<option>20</select></form>
      <button onclick="help.showModal()">Help</button><dialog id=help>Ask us</dialog>`);
    await press('Enter', ['button', 'Help']);
    expect(await page.evaluate('help.open')).toBe(true);
    await press('esc');
    expect(await page.evaluate('help.open')).toBe(false);
    await press('Backspace', ['textbox', 'Query']);
    await press('!');
    expect(await press('Tab')).toMatch(/focus is on \[\d+\] checkbox "New"/);
    for (const keys of ['Space', 'Tab', 'ArrowDown', 'Tab', 'Down', 'Shift+Tab']) await press(keys);
    expect(await press('Control+v')).toContain('Only a person can use the clipboard');
    expect(await press('hello')).toContain('to type text, use fill');
    await press('Enter', ['textbox', 'Query']);
    expect(site.requests.at(-1)).toMatchObject({
      path: '/found',
      query: { q: 'lamp!', new: 'on', by: 'price', n: '20' },
    });
  });

  test('page:icon-button: a bare icon sends, by a click and by submit', async () => {
    const { fill, click, log } =
      await open(`${LOG}<div><textarea aria-label=Message></textarea><div id=go>${ARROW}</div></div>
      <script>go.addEventListener('click', () => log.push(document.querySelector('textarea').value))</script>`);
    await fill(['textbox', 'Message'], 'One');
    await click(['button']);
    await fill(['textbox', 'Message'], 'Two', { submit: true });
    expect(await log()).toEqual(['One', 'Two']);
  });

  test('submit falls back on Enter in a form-less field whose neighbour is no send button', async () => {
    const { fill, log } = await open(`${LOG}
      <header><input aria-label="New task" onkeydown="if (event.key === 'Enter') { log.push(value); value = '' }"></header>
      <ul><li>Milk <button onclick="log.push('toggled')">Done</button></ul>`);
    await fill(['textbox', 'New task'], 'Bread', { submit: true });
    expect(await log()).toEqual(['Bread']);
  });

  test.each([false, true])('page:cross-origin-iframe (hidden: %s)', async (hidden) => {
    const site = await errand.serve({
      '/': ({ headers }) =>
        `<h1>Outer</h1><iframe src="//${headers.host.replace('localhost', 'b.test')}/inner"></iframe>`,
      '/inner': `<form method=post action=/save><label><input type=checkbox name=terms> Terms</label>
        <input name=name aria-label=Name><button>Save</button></form>`,
    });
    const { click, fill, press } = await startHands(errand, site.url(), { hidden });
    expect(await click(['checkbox', 'Terms'])).toContain('now checked');
    await fill(['textbox', 'Name'], 'Ada');
    await press('Enter');
    expect(site.writes).toMatchObject([{ host: 'b.test', body: 'terms=on&name=Ada' }]);
  });

  test('clicks at a point of a canvas in a frame, but not in a frame that is covered', async () => {
    const { run, page, click, log } = await open({
      '/': `${LOG}<iframe src=/inner style="position: absolute; left: 100px; top: 50px; border: 0"></iframe>
        <div id=cover hidden style="position: fixed; inset: 0">Please wait</div>`,
      '/inner': `<body style="margin: 0"><canvas height=80 onclick="parent.log.push([event.offsetX, event.offsetY])"></canvas>
        <button onclick="parent.log.push('button')">Inner</button>`,
    });
    await run.call('click', { x: 130, y: 70 });
    expect(await run.call('click', { x: 9000, y: 5 })).toContain('outside the view');
    await page.evaluate('cover.hidden = false');
    expect(await click(['button', 'Inner'])).toContain('covered by an element that says "Please wait"');
    expect(await log()).toEqual([[30, 20]]);
  });

  test('an HTML5 drag carries its data, and a refused drop is reported', async () => {
    const { drag, find, log } = await open(`${LOG}
      <div draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card 7')">Card</div><p>Wall</p>
      <div style="margin-top: 2000px; height: 80px" ondragover="return false"
        ondrop="log.push(event.dataTransfer.getData('text/plain'))">Finished</div>`);
    const card = await find('Card');
    expect(await drag(card, await find('Wall'))).toContain('does not accept the drop');
    await drag(card, await find('Finished'));
    expect(await log()).toEqual(['card 7']);
  });

  test('scrolls the area that matters, and says where it ends', async () => {
    const { scroll, page } = await open(`<body style="margin: 0; display: flex; height: 100vh">
      <div id=side style="width: 150px; overflow: auto"><button>Side</button><div style="height: 3000px"></div></div>
      <div id=main style="flex: 1; overflow: auto"><div style="height: 3000px"></div>The end</div>`);
    expect(await scroll('bottom')).toContain('The end');
    expect(await scroll('down')).toMatch(/Nothing moved.*bottom/);
    expect(await page.evaluate('side.scrollTop')).toBe(0);
    await scroll('down', ['button', 'Side']);
    expect(await page.evaluate('side.scrollTop / innerHeight')).toBeCloseTo(0.85, 1);
  });

  const FEEDS = {
    'scroll events': 'onscroll = () => scrollY + innerHeight > document.body.offsetHeight - 50 && more()',
    'an IntersectionObserver': 'new IntersectionObserver(([entry]) => entry.isIntersecting && more()).observe(end)',
  };
  test.each([
    ['scroll events', false],
    ['scroll events', true],
    ['an IntersectionObserver', false],
  ])('an endless feed on %s loads within the scroll (hidden: %s)', async (kind, hidden) => {
    const { scroll, page } = await open(
      {
        '/': `<div id=feed><p style="height: 2000px">First post</p></div><p id=end>Loading</p><script>
          const more = async () => feed.insertAdjacentHTML('beforeend', await (await fetch('/more')).text());
          ${FEEDS[kind]}</script>`,
        '/more': '<p style="height: 2000px">Later post</p>',
      },
      { hidden },
    );
    expect(await scroll('bottom')).toContain('More has loaded');
    expect(await page.evaluate('feed.childElementCount')).toBeGreaterThan(1);
  });
});
