// Lists whose rows or values could be lost, doubled or moved with nothing said.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { collect, times } from './helpers.js';

const each = (count, piece) => times(count, piece).join('');
const table = (rows) => `<table><thead><tr><th>Name<th>Value</thead><tbody id=rows>${rows}</table>`;
const posts = (first) => `<ul>${each(2, (n) => `<li><b class=title>Post ${first + n}</b> <i class=by>Ann</i>`)}</ul>`;
const card = (n, isOnSale) =>
  `<li class=p-4>${isOnSale ? '<span class=text-xs>Sale</span>' : ''}<p class=font-bold>Item ${n}</p><p class=mt-2>${n} kg</p>`;

inEachBrowser('collect', (errand) => {
  const rowsOf = async (routes, inside, next) =>
    (await collect(errand, await errand.start((await errand.serve(routes)).url()), inside, next)).slice(1);

  test('keeps the rows of each group that counts its own', async () => {
    const rows = each(4, (n) => `<tr aria-posinset=${(n % 2) + 1} aria-setsize=2><td>File ${n}<td>${n}`);
    expect(await rowsOf(table(rows), 'File 0')).toEqual(times(4, (n) => [`File ${n}`, `${n}`]));
  });

  test('keeps a record that is named in a heading, and reads each cell once', async () => {
    const tick =
      '<input type=checkbox id=tick checked style="opacity: 0"><label for=tick style="padding: 9px"></label>';
    const offer = '<a href=#><i class="fa fa-plus" style="padding: 9px"></i></a>';
    const cells = ['<input value=4>', '', tick, '<del>20</del><ins>15</ins>', offer];
    const rows = await rowsOf(table(each(5, (n) => `<tr><th>Bolt ${n}<td>${cells[n]}`)), 'Bolt 0');
    expect(rows.map(([, value]) => value)).toEqual(['4', '', 'true', '~~20~~ 15', '']);
  });

  test("keeps a card's values in their columns on the next page", async () => {
    const pages = {
      '/': `<ul>${card(1)}${card(2, true)}</ul><a href=/more>Next</a>`,
      '/more': `<ul>${card(3, true)}${card(4)}</ul>`,
    };
    const rows = await rowsOf(pages, 'Item 1', 'Next');
    expect(rows.map((row) => row.slice(0, 2))).toEqual(times(4, (n) => [`Item ${n + 1}`, `${n + 1} kg`]));
  });

  test('finds its list and its control on a page that is laid out anew', async () => {
    const pages = {
      '/': `${posts(0)}<a href=/2>Older posts</a>`,
      '/2': `<ul><li><a href=/>Home</a><li>Page 2</ul>${posts(2)}<div><a href=/3>Older posts</a></div>`,
      '/3': posts(4),
    };
    expect((await rowsOf(pages, 'Post 0', 'Older posts')).map(([title]) => title)).toEqual(
      times(6, (n) => `Post ${n}`),
    );
  });

  test('keeps a row once where "load more" draws it again beside one that has changed', async () => {
    const page = `${table('')}<button onclick="draw(10); this.remove()">Load more</button><script>
      const draw = (count) => { rows.innerHTML = Array.from({ length: count },
        (_, n) => '<tr><td>Part ' + n + '<td>' + (n || count)).join('') };
      draw(5)</script>`;
    expect(await rowsOf(page, 'Part 1', 'Load more')).toHaveLength(10);
  });
});
