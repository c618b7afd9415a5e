import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';

const SECTIONS = ['Orders', 'Customers', 'Products', 'Reports', 'Settings', 'Help'];

const pageOf = (section, extra = '') => `<title>${section}</title>
  <header><nav>${SECTIONS.map(
    (name) => `<a href="/${name}/" ${name === section ? 'aria-current="page"' : ''}>${name}</a>`,
  ).join(' ')} <a href="export">Export</a> ${extra}</nav><p role="status">Signed in as Ann.</p></header>
  <main><h1>${section}</h1><a href="/Help/">Read the manual</a></main><footer>A footer that every page has.</footer>`;

inEachBrowser('what is not read or sent twice', (errand) => {
  test("a site's navigation is sent once, then only what differs, and its refs go on working", async () => {
    const site = await errand.serve({
      ...Object.fromEntries(SECTIONS.map((name) => [`/${name}/`, pageOf(name)])),
      '/Orders/': pageOf('Orders', '<a href="/drafts">Drafts</a>'),
    });
    const run = await errand.start(site.url('/Orders/'));
    const [customers, reports, drafts, exported] = ['Customers', 'Reports', 'Drafts', 'Export'].map((name) =>
      run.ref('link', name),
    );

    const second = await run.call('click', { ref: customers });
    expect(second).toContain(`same refs, without [${exported}] [${drafts}].`);
    expect(second).toContain(`[${customers}] link "Customers" current`);
    expect(second).not.toMatch(/Reports|footer/);
    // Content and messages are never left out, and a relative address leads elsewhere now.
    expect(second).toMatch(/link "Export"[\s\S]*Signed in as Ann[\s\S]*Read the manual/);
    expect(run.ref('link', 'Export')).not.toBe(exported);

    expect(await run.call('navigate', { to: site.url('/Help/') })).not.toContain('Reports');
    await run.call('click', { ref: reports });
    expect(run.page.url()).toBe(site.url('/Reports/'));
    expect(await run.call('read_page', {})).toMatch(/link "Products"[\s\S]*footer/);
  });

  test('a large page is searched again for what a change adds, alters or removes', async () => {
    const site = await errand.serve({
      '/': `<p id="echo">tiger-lily</p>${'<p><i>Line</i></p>'.repeat(600)}<div id="end"><p id="news">Out of stock</p></div>`,
    });
    const run = await errand.start(site.url('/'));
    const viewAfter = async (change) => {
      await run.page.evaluate(change);
      return run.call('read_page', {});
    };
    expect(await viewAfter(`end.insertAdjacentHTML('beforeend', '<div><h2 id="late">Returns</h2></div>')`)).toContain(
      'heading "Returns"',
    );
    expect(await viewAfter(`news.role = 'heading'; late.parentNode.remove()`)).toMatch(
      /view: \[\d+\] heading "Out of stock"\n/,
    );
    expect(await viewAfter(`for (let i = 0; i < 600; i++) end.title = i; news.role = 'none'`)).not.toContain('heading');
    expect(await viewAfter(`end.innerHTML = '<input type="password" value="tiger-lily">'`)).not.toContain('tiger-lily');
  });
});
