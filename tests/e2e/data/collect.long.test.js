import readXlsxFile from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { bytesOf, collect, lastResult, refOf, times } from './helpers.js';

const table = (rows) =>
  `<table><thead><tr><th>Id<th>Name</thead>${rows.map((n) => `<tr><td>${n}<td>Bolt ${n}`).join('')}</table>`;
const bolts = (count) => [['Id', 'Name'], ...times(count, (n) => [`${n}`, `Bolt ${n}`])];
const pageOf = (n, size = 4) => table(times(size, (index) => n * size + index));

const ODD_TABLE = `<table><thead>
  <tr><th rowspan=2><input type=checkbox aria-label=All><th rowspan=2>Team<th colspan=2>Score<th rowspan=2>Paid
  <tr><th>Home ▲<th>Away
  <tr><td><td><input placeholder=Filter><td><td><td><select><option>Any<option>Yes</select></thead>
  <tr><td><input type=checkbox><td rowspan=2><a href="/owls">Owls</a><td>007<td>=1+1<td><input type=checkbox checked>
  <tr><td><input type=checkbox><td colspan=2>off<td><input type=checkbox>
  <tr><td><input type=checkbox><td>Hens<td>1<td>1<td><tr><td><input type=checkbox><td>Hens<td>1<td>1<td>
  <tfoot><tr><td><td>All<td>9<td>2<td></table>`;

/** It reuses its rows, states no indexes, and has runs of equal rows. */
const REUSING_LIST = `<ul id=box style="height:150px;overflow:auto;position:relative;margin:0"></ul><script>
  box.innerHTML = '<div style="height:3000px"></div>' + '<li style="position:absolute;height:30px"></li>'.repeat(7);
  const draw = () => { const first = Math.min(93, Math.floor(box.scrollTop / 30));
    for (let n = first; n < first + 7; n++) { const item = box.children[1 + n % 7];
      item.style.top = n * 30 + 'px'; item.textContent = 'Crate ' + Math.floor(n / 10); } };
  box.onscroll = draw; draw();</script>`;

const WIDE_GRID = `<div id=box role=grid aria-rowcount=31 aria-colcount=12 style="width:400px;height:200px;overflow:auto">
  <div id=inner style="position:relative;width:1200px;height:620px"></div></div><script>
  const draw = () => { const top = Math.floor(box.scrollTop / 20), left = Math.floor(box.scrollLeft / 100); let html = '';
    for (let r = top; r < Math.min(31, top + 11); r++) {
      html += '<div role=row aria-rowindex=' + (r + 1) + ' style="position:absolute;height:20px;top:' + r * 20 + 'px">';
      for (let c = left; c < Math.min(12, left + 5); c++) html += '<div role=' + (r ? 'gridcell' : 'columnheader') +
        ' aria-colindex=' + (c + 1) + ' style="position:absolute;left:' + c * 100 + 'px">r' + r + 'c' + c + '</div>';
      html += '</div>'; }
    inner.innerHTML = html; };
  box.onscroll = draw; draw();</script>`;

const FEED = `<div id=feed></div><p id=end>.</p><script>let n = 0;
  const more = () => { for (const last = Math.min(n + 10, 40); n < last; n++) feed.insertAdjacentHTML('beforeend',
    '<div class=card style="height:150px"><h3><a href="/item/' + n + '">Lamp ' + n + '</a></h3>' +
    (n % 2 ? '<span class=badge>Sale</span>' : '') + '<span class=price>$' + n + '</span><button>Buy</button></div>'); };
  more(); new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && fetch('/slow').then(more)).observe(end);</script>`;

const cellsOf = (tag, cells) => cells.map((cell) => `<${tag}>${cell}</${tag}>`).join('');
const bodyOf = (word) => times(3, (n) => `<tr>${cellsOf('td', [n, `${word} ${n}`])}`).join('');
const pane = (name, rows) =>
  `<div style="width:${name.length * 50}px;overflow:hidden"><table width=100%>${rows}</table></div>`;

/** Each has the columns Id and Name, and three rows that are named after it. */
const SHAPES = {
  Split: `<div><div><table><thead><tr><th>Id<th>Name</thead></table></div>
    <div style="height:40px;overflow:auto"><table>${bodyOf('Split')}</table></div></div>`,
  Bold: `<table><tr><td><b>Id</b><td><b>Name</b>${bodyOf('Bold')}</table>`,
  Barred: `<table><tr><td colspan=2>All rows<tr><td><b>Id</b><td><b>Name</b>${bodyOf('Barred')}</table>`,
  Summed: `<table><tr><th>Id<th>Name${bodyOf('Summed').replace('<tr><td>2', '<tr class=subtotal><td>Subtotal<td>1$&')}</table>`,
  Wrapped: `<table><tr><th>Id<th>Name${times(3, (n) => `<tr><td>${n}<td><table><tr><td>Wrapped ${n}</table>`).join('')}</table>`,
  Paged: `<table><thead><tr><th>Id<th>Name<tr><td colspan=2>1 - 3 <button>Next</button></thead>${bodyOf('Paged')}</table>`,
  Headed: `<div><table><tr><th>Id<th>Name</table><table>${bodyOf('Headed')}</table></div>`,
  Repeated: `<table><tr><th>Id<th>Name${bodyOf('Repeated').replace('<tr><td>2', '<tr><td>Id<td>Name$&')}</table>`,
  Grouped: `<table><thead><tr><th>Id<th>Name</thead>${times(3, (n) => `<tbody><tr><th colspan=2>Group ${n}<tr><td>${n}<td>Grouped ${n}</tbody>`).join('')}</table>`,
  Opened: `<table><thead><tr><th>Id<th>Name</thead>${times(3, (n) => `<tr><td>${n}<td>Opened ${n}<tr><td colspan=2>More about it`).join('')}</table>`,
  Nested: `<table><tr><td>Menu<td><table><tr><th>Id<th>Name${bodyOf('Nested')}</table></table>`,
  Terms: `<div>${times(3, (n) => `<dl><dt>Id<dd>${n}<dt>Name<dd>Terms ${n}</dl>`).join('')}</div>`,
  Shadow: `<div><template shadowrootmode=open><table><tr><th>Id<th>Name${bodyOf('Shadow')}</table></template></div>`,
  Boxes: `<div><div class="line head">${cellsOf('b', ['Id', 'Name'])}</div>${times(3, (n) => `<div class=line>${cellsOf('div', [n, `Boxes ${n}`])}</div>`).join('')}</div>`,
  Scrolled: `<div><div class=list-head>${cellsOf('b', ['Id', 'Name'])}</div><div style="height:40px;overflow:auto"><div>${times(3, (n) => `<div class=line>${cellsOf('div', [n, `Scrolled ${n}`])}</div>`).join('')}</div></div></div>`,
  Locked: `<div><div style="display:flex">${['Id', 'Name'].map((name) => pane(name, `<thead><tr><th>${name}</thead>`)).join('')}</div>
    <div style="display:flex">${['Id', 'Name'].map((name) => pane(name, times(3, (n) => `<tr><td>${name === 'Id' ? n : `Locked ${n}`}`).join(''))).join('')}</div></div>`,
  Apart: `<div style="display:flex;gap:20px"><table><tr><th>Id<th>Name${bodyOf('Apart')}</table><table><tr><th>Id<th>Name${bodyOf('Other')}</table></div>`,
  Bands: `<div>${[[0, 1], [2]].map((band) => `<div class=band>${band.map((n) => `<div><div class=Id>${n}</div><h4 itemprop=Name>Bands ${n}</h4></div>`).join('')}</div>`).join('')}</div>`,
  Striped: `<div>${times(3, (n) => `<div class="${n % 2 ? 'odd' : 'even'} card"><p class=Id>${n}</p><p class=Name>Striped ${n}</p></div>`).join('')}</div>`,
  Fields: `<div style="width:90px;overflow:hidden"><table><tr><th>Id<th>Name${times(3, (n) => `<tr><td><select><option>9<option selected>${n}</select><td nowrap>Fields ${n}`).join('')}
    <tr><td colspan=2><b>Total (3)</b></table></div>`,
  Cut: `<div role=grid style="width:150px"><div role=row style="display:flex;overflow:hidden">${['Id', 'Name'].map((name) => `<div role=columnheader style="flex:0 0 200px">${name}</div>`).join('')}</div>
    <div style="overflow:auto">${times(3, (n) => `<div role=row style="display:flex">${[n, `Cut ${n}`].map((text) => `<div role=gridcell style="flex:0 0 200px">${text}</div>`).join('')}</div>`).join('')}</div></div>`,
};

/** Pages of equal rows, under a pager that shows two numbers at a time. */
const NUMBERED = `<div id=box></div><script>function go(page) {
  const first = page - (page + 1) % 2, link = (to, text) => '<button aria-label="Go to ' + to + '" onclick=go(' + to + ')>' + text + '</button>';
  box.innerHTML = '${table([0, 0])}<p>Page ' + page + ' of 5</p>' +
    [first, first + 1].filter((n) => n < 6).map((n) => n === page ? '<b>' + n + '</b>' : link(n, n)).join('') + (page < 5 ? link(first + 2, '…') : '');
} go(1)</script>`;

const ON_THE_WHEEL = `<ul id=box style="height:150px;overflow:hidden"></ul><script>let first = 5;
  const draw = () => { box.innerHTML = [0, 1, 2, 3, 4].map((n) => '<li style="height:30px">Crate ' + (first + n)).join(''); };
  box.onwheel = (event) => { event.preventDefault(); first = Math.max(0, Math.min(10, first + Math.round(event.deltaY / 30))); draw(); };
  draw();</script>`;

inEachBrowser('collect', (errand) => {
  const start = async (routes, options) => {
    const site = await errand.serve(routes);
    return { site, run: await errand.start(site.url(), options) };
  };

  test('turns pages through the gate, checks the stated total, and adds to a file', async () => {
    const { run } = await start({
      '/': ({ query }) => {
        const n = Number(query.p ?? 0);
        return `${pageOf(n)}<p>Showing ${n * 4 + 1} to ${n * 4 + 4} of 12</p>${n < 2 ? `<a href="?p=${n + 1}">Next</a>` : ''}`;
      },
    });
    expect(await collect(errand, run, 'Bolt 1')).toEqual(bolts(4));
    expect(lastResult(run).text).toContain('only a part: 8 are missing');
    expect(await collect(errand, run, 'Bolt 1', 'Next', 'all.csv')).toEqual(bolts(12));
    expect(lastResult(run).text).toContain('That is the total');
    expect(run.eventsOf('call_decided').filter(({ intent }) => intent.kind === 'act')).toHaveLength(2);
    expect(await collect(errand, run, 'Bolt 9', undefined, 'all.csv')).toEqual([...bolts(12), ...bolts(12).slice(9)]);
  });

  test('reads merged cells, headers, tick boxes and links, and keeps text as text', async () => {
    const { site, run } = await start(ODD_TABLE);
    await run.call('collect', { name: 'odd.xlsx', ref: run.ref('table') });
    const [{ data }] = await readXlsxFile(await bytesOf(errand, run, 'odd.xlsx'));
    expect(data).toEqual([
      ['Team', 'Score / Home', 'Score / Away', 'Paid', 'Team link'],
      ['Owls', '007', '=1+1', 'true', site.url('/owls')],
      ['Owls', 'off', 'off', 'false', site.url('/owls')],
      ['Hens', '1', '1', null, null],
      ['Hens', '1', '1', null, null],
    ]);
  });

  test('finds the headings and the rows in tables of many shapes', async () => {
    const { run } = await start(Object.values(SHAPES).join('<hr>'));
    for (const shape of Object.keys(SHAPES)) {
      const rows = [['Id', 'Name'], ...times(3, (n) => [`${n}`, `${shape} ${n}`])];
      expect.soft(await collect(errand, run, `${shape} 1`)).toEqual(rows);
    }
  });

  test('waits for rows that say that they are loading', async () => {
    const { run } =
      await start(`<table id=list><tr><th>Id<th>Name<tr><td>0<td>Bolt 0${'<tr><td>Loading…<td>'.repeat(2)}</table>
      <script>const arrive = () => [1, 2].forEach((n) => { list.rows[n + 1].innerHTML = '<td>' + n + '<td>Bolt ' + n })</script>`);
    await run.page.evaluate('setTimeout(arrive, 2000)');
    expect(await collect(errand, run, 'Bolt 0')).toEqual(bolts(3));
  });

  test('keeps equal rows of a list that reuses its elements', async () => {
    const { run } = await start(REUSING_LIST);
    expect((await collect(errand, run, 'Crate 0')).slice(1)).toEqual(
      times(100, (n) => [`Crate ${Math.floor(n / 10)}`]),
    );
  });

  test('follows a table that is drawn anew as it is scrolled', async () => {
    const { run } =
      await start(`<div id=box style="height:150px;overflow:auto;overflow-anchor:none"><div id=inner></div></div>
      <style>tr { height: 30px } table { border-spacing: 0 }</style><script>const draw = () => {
        const first = Math.min(32, Math.floor(box.scrollTop / 30));
        inner.style.padding = first * 30 + 'px 0 ' + (32 - first) * 30 + 'px';
        const rows = Array.from({ length: 8 }, (_, n) => '<tr><td>' + (first + n) + '<td>Bolt ' + (first + n));
        inner.innerHTML = '<table><thead><tr><th>Id<th>Name</thead>' + rows.join('') + '</table>'; };
      box.onscroll = draw; draw();</script>`);
    expect(await collect(errand, run, 'Bolt 1')).toEqual(bolts(40));
  });

  test('goes by the numbers of a pager, and says when they show that pages are missing', async () => {
    const { run } = await start(NUMBERED);
    expect(await collect(errand, run, 'Bolt 0', 'Go to 2')).toHaveLength(11);
    expect(lastResult(run).text).not.toContain('only a part');
    await collect(errand, run, 'Bolt 0');
    expect(lastResult(run).text).toContain('only a part');
  });

  test('lists a list that moves only on the wheel, and gathers it from its top', async () => {
    const { run } = await start(ON_THE_WHEEL);
    expect(run.view).toMatch(/\[\d+\] list/);
    expect((await collect(errand, run, 'Crate 6')).slice(1)).toEqual(times(15, (n) => [`Crate ${n}`]));
  });

  test('scrolls to columns that are not drawn', async () => {
    const { run } = await start(WIDE_GRID);
    expect(await collect(errand, run, 'r1c1')).toEqual(times(31, (r) => times(12, (c) => `r${r}c${c}`)));
  });

  test('follows an endless list of cards', async () => {
    const { site, run } = await start({ '/': FEED, '/slow': () => new Promise((done) => setTimeout(done, 400, 'ok')) });
    expect(await collect(errand, run, 'Lamp 2')).toEqual([
      ['title', 'price', 'link', 'badge'],
      ...times(40, (n) => [`Lamp ${n}`, `$${n}`, site.url(`/item/${n}`), n % 2 ? 'Sale' : '']),
    ]);
  });

  test('does not double rows that "load more" draws again', async () => {
    const tables = JSON.stringify([4, 8, 12].map((count) => table(times(count, Number))));
    const { run } = await start(`<div id=box></div><button id=more>Load more</button><script>const tables = ${tables};
      (more.onclick = () => { box.innerHTML = tables.shift(); more.disabled = !tables.length; })()</script>`);
    expect(await collect(errand, run, 'Bolt 1', 'Load more')).toEqual(bolts(12));
  });

  test.each([
    [
      'cards in the columns of a grid',
      `<ol>${times(3, (n) => `<li><article><h3><a href=#${n}>Bolt ${n}</a></h3><p>Steel</p></article>`).join('')}</ol>`,
    ],
    [
      'items whose cells are links',
      `<ol>${times(3, (n) => `<li style="display: flex"><a class=cell href=#${n}><b>Bolt ${n}</b><p>Steel</p></a><a class=cell href=#${n}>M${n}</a>`).join('')}</ol>`,
    ],
    [
      'comments and their replies',
      `<ol>${times(3, (n) => `<li class=comment><article><b>Bolt ${n}</b> <time>May</time><p>Steel</p></article>${n === 1 ? '<ol>' : '</li>'}`).join('')}</ol></ol>`,
    ],
    [
      'items that are one button each',
      `<ul>${times(3, (n) => `<li><button><p>Bolt ${n}</p><p>Steel</p></button>`).join('')}</ul>`,
    ],
    [
      'rows that each hold one article',
      `<div>${times(3, (n) => `<div class=row><div><article><h3>Bolt ${n}</h3><p>Steel</p></article></div><time>May</time></div>`).join('')}</div>`,
    ],
    [
      'replies that stand in no list',
      `<div>${times(3, (n) => `<article class=comment><b>Bolt ${n}</b> <time>May</time><p>Steel</p>${n === 1 ? '<div>' : '</article>'}`).join('')}</div></article></div>`,
    ],
    [
      'items that each follow an anchor',
      `<div>${times(3, (n) => `<div class=anchor></div><div class=item><h2><a href=#${n}>Bolt ${n}</a></h2><p>Steel</p></div>`).join('')}</div>`,
    ],
    [
      'rows whose cells are links',
      `<table id=list><thead><tr><th>Name</thead><tbody></table><script>for (let n = 0; n < 3; n++)
        list.tBodies[0].insertRow().append(Object.assign(document.createElement('a'), { textContent: 'Bolt ' + n, style: 'display: table-cell' }))</script>`,
    ],
  ])('takes every record of %s', async (_, html) => {
    const { run } = await start(html);
    const [, ...records] = await collect(errand, run, 'Bolt 1');
    expect(records.map(([name]) => name)).toEqual(times(3, (n) => `Bolt ${n}`));
  });

  test('takes a table of boxes with generated classes by its head', async () => {
    const row = (...cells) =>
      `<div class=Row_grid__uI7 style="display: grid; grid: auto / 1fr 1fr 1fr">${cells.map((cell) => `<div class=Box_p__PczK>${cell}</div>`).join('')}</div>`;
    const rows = times(
      3,
      (n) =>
        `<div>${row(`<a href=#${n}>Bolt ${n}</a> <i>new</i>`, '<div role=img aria-label=metal_bar style="width: 16px; height: 16px; background: red"></div>Steel', '<b>2</b> <b>kg</b>')}</div>`,
    );
    const { run } = await start(`<main>${row('Name', 'Metal', 'Weight')}<div>${rows.join('')}</div></main>`);
    expect(await collect(errand, run, 'Bolt 1')).toEqual([
      ['Name', 'Metal', 'Weight'],
      ...times(3, (n) => [`Bolt ${n} new`, 'Steel', '2 kg']),
    ]);
  });

  test('takes the records of every group, with its heading', async () => {
    const item = (n) => `<li><b class=name>Bolt ${n}</b> <i class=metal>Steel</i> <i class=size>M${n}</i>`;
    const group = (name, ...numbers) => `<section><h2>${name}</h2><ul>${numbers.map(item).join('')}</ul></section>`;
    const { run } = await start(`<main>${group('Today', 0, 1)}${group('Monday', 2)}</main>`);
    expect(await collect(errand, run, 'Bolt 1')).toEqual([
      ['name', 'metal', 'size', 'group'],
      ...times(3, (n) => [`Bolt ${n}`, 'Steel', `M${n}`, n < 2 ? 'Today' : 'Monday']),
    ]);
  });

  test("takes orders' lines from an order's title, and keeps an order that has none", async () => {
    const line = (n) => `<li><b>Bolt ${n}</b> <i>Steel</i> <u>M${n}</u>`;
    const order = (name, ...lines) =>
      `<div class=order><h3>${name}</h3><time>May</time> <b>$9</b><ul>${lines.map(line).join('')}</ul></div>`;
    const { run } = await start(`<main>${order('First', 0, 1)}${order('Second', 2, 3)}${order('Third')}</main>`);
    const [, ...rows] = await collect(errand, run, 'Second');
    expect(rows.map((row) => row.find((cell) => /First|Second|Third/.test(cell)))).toEqual([
      'First',
      'First',
      'Second',
      'Second',
      'Third',
    ]);
  });

  test("takes a card's labelled values for its fields, and not for records", async () => {
    const field = (label, value) => `<li><span>${label}:</span> <span>${value}</span>`;
    const card = (n) =>
      `<div class=order><h3>Order ${n}</h3><ul>${field('Part', `Bolt ${n}`)}${field('Size', n)}</ul></div>`;
    const { run } = await start(`<main>${times(2, card).join('')}</main>`);
    expect(await collect(errand, run, 'Bolt 1')).toEqual([
      ['title', 'Part', 'Size'],
      ...times(2, (n) => [`Order ${n}`, `Bolt ${n}`, `${n}`]),
    ]);
  });

  test('joins each definition to the title over it', async () => {
    const entry = (n) => `<dt><a href=#${n}>Part ${n}</a><dd><p>Bolt ${n}<p>Steel`;
    const { run } = await start(`<dl>${times(2, entry).join('')}</dl>`);
    expect((await collect(errand, run, 'Bolt 1')).slice(1)).toEqual(
      times(2, (n) => [`Part ${n}`, `Bolt ${n}`, 'Steel']),
    );
  });

  test('takes rows that have only a tick box and a heading', async () => {
    const row = (n) => `<tr><td><input type=checkbox><th>Bolt ${n}`;
    const { run } = await start(
      `<table><thead><tr><th><input type=checkbox><th>Name</thead>${times(2, row).join('')}</table>`,
    );
    expect(await collect(errand, run, 'Bolt 1')).toEqual([['Name'], ['Bolt 0'], ['Bolt 1']]);
  });

  test('takes no unread mail for the head of its table', async () => {
    const row = (n) => `<tr style="font-weight: ${n ? 400 : 700}"><td>Bolt ${n}<td>May ${n + 1}, 2025`;
    const { run } = await start(`<table>${times(3, row).join('')}</table>`);
    expect((await collect(errand, run, 'Bolt 1')).slice(1).map(([name]) => name)).toEqual(times(3, (n) => `Bolt ${n}`));
  });

  test('names no column after a utility class', async () => {
    const card = (n) => `<li><p class=hover:underline>Bolt ${n}<p class=text-xs>Steel<p class=weight>2 kg`;
    const { run } = await start(`<ul>${times(2, card).join('')}</ul>`);
    expect((await collect(errand, run, 'Bolt 1'))[0]).toEqual(['text', 'text 2', 'weight']);
  });

  test('follows a table whose head counts the rows that it shows', async () => {
    const page = (n) => pageOf(n).replace('Name', `Name ${n * 4 + 1}-${n * 4 + 4} of 8 bolts`);
    const { run } = await start({ '/': `${page(0)}<a href=/2>Next</a>`, '/2': page(1) });
    expect(await collect(errand, run, 'Bolt 1', 'Next')).toEqual(bolts(8));
  });

  test('loses no row of a table that grows while it reuses its first rows', async () => {
    const { run } =
      await start(`<div id=box style="height: 240px; overflow: auto"><table style="border-spacing: 0"><thead><tr><th>Id<th>Name</thead>
      <tbody id=body></table></div><script>const pool = [], gap = (rows) => Object.assign(document.createElement('div'), { style: 'height: ' + rows * 30 + 'px' });
      const draw = () => { const top = Math.floor(box.scrollTop / 30), first = Math.max(0, top - 6), last = Math.min(60, top + 14), rows = [];
        for (let n = first; n < last; n++) { const row = pool.find((each) => each.n === n) ?? pool.find((each) => each.n < first || each.n >= last)
            ?? pool[pool.push(Object.assign(document.createElement('tr'), { style: 'height: 30px' })) - 1];
          row.n = n; row.innerHTML = '<td>' + n + '<td>Bolt ' + n; rows.push(row); }
        body.replaceChildren(gap(first), ...rows, gap(60 - last)); };
      box.onscroll = draw; draw();</script>`);
    expect(await collect(errand, run, 'Bolt 1')).toEqual(bolts(60));
  });

  test('keeps what it has after a denial, and after Stop', async () => {
    const { site, run } = await start(`${pageOf(0)}<form method=post><button>Delete and continue</button></form>`);
    const args = { ref: run.ref('table'), next: await refOf(run, 'Delete') };
    await run.call('collect', { ...args, name: 'denied.json' });
    expect(await run.deny()).toContain('INCOMPLETE');
    expect(lastResult(run).status).toBe('denied');
    await run.call('collect', { ...args, name: 'stopped.json' });
    await run.stop();
    for (const name of ['denied.json', 'stopped.json'])
      expect(JSON.parse(await bytesOf(errand, run, name))).toHaveLength(4);
    expect(site.writes).toEqual([]);
  });

  test('writes and reads back a workbook of 3,000 rows', async () => {
    const { run } = await start(pageOf(0, 3000));
    expect((await run.call('collect', { name: 'big.xlsx', ref: run.ref('table') })).length).toBeLessThan(600);
    const code = "return (await read_file({ name: 'big.xlsx' })).rows.reduce((sum, row) => sum + Number(row.Id), 0)";
    expect(await run.call('run_script', { code })).toContain('4498500');
  });
});
