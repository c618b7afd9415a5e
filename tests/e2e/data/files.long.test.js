import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { makeDocx, makeOddPdf } from './documents.js';
import { bytesOf, lastResult, refOf } from './helpers.js';

const attachment = (name, body, headers) => (_, response) =>
  void response
    .writeHead(200, { 'content-type': 'text/csv', 'content-disposition': `attachment; filename="${name}"`, ...headers })
    .end(body);
const file = (name, content) => ({ name, type: '', base64: Buffer.from(content).toString('base64') });
const NO_STORE = { 'cache-control': 'no-store' };

const EXPORTS = `<a href="/may.csv">By ending</a> <a href="/named" download>By attribute</a> <a href="/export?id=3">By header</a> <a href="/statement">By cache</a>
  <a href="data:text/csv,total%0A4" download="may.csv">By data</a> <a href="/missing.csv">Missing</a>
  <a href="/about/may.csv">Preview</a>
  <button onclick="const link = Object.assign(document.createElement('a'), { download: 'blob.csv' });
    link.href = window.URL.createObjectURL(new Blob(['total\\n5'])); link.click(); window.URL.revokeObjectURL(link.href)">By blob</button>
  <input type=file aria-label=Receipt onchange="files[0].text().then((text) => document.title = text)">`;

const FORMS = `<form method=post action=/report><textarea name=note>Zoë\nb</textarea><button name=go value=1>Download the report</button></form>
  <form method=post action=/job enctype=multipart/form-data><input type=hidden name=a><input type=submit value="Export the orders"></form>
  <form method=post action=/wizard><button>Export some</button></form>
  <a href=/statement/3>March</a> <a href=/statement/4>April</a>`;

const ROUNDABOUT = `<a href=/tab.csv target=_blank>In a tab</a> <a href=/march.pdf>As a PDF</a> <a id=away>Elsewhere</a>
  <a href=/slow.csv onclick="for (const end = Date.now() + 400; Date.now() < end; );">After a stall</a>
  <button onclick="fetch('/').then(() => setTimeout(() => location = '/later.csv', 300))">After a request</button>
  <button onclick="window.open('data:text/csv,total')">From data</button>
  <a href=/export/7>Job</a><script>away.href = location.href.replace('a.test', 'b.test') + 'away.csv'</script>`;

inEachBrowser('files of a run', (errand) => {
  test('a table that only its type marks as a file is a download, and no page that fails to answer', async () => {
    const site = await errand.serve({
      '/': '<a href="/rows?id=3">Rows</a>',
      '/rows': (_, response) =>
        void response.writeHead(200, { 'content-type': 'text/tab-separated-values' }).end('a\tb'),
    });
    const run = await errand.start(site.url());
    expect(await run.call('click', { ref: await refOf(run, 'Rows') })).toMatch(/download/i);
    expect(lastResult(run).status).toBe('ok');
  });

  test('downloads are kept, with no request sent twice, and can be uploaded', async () => {
    const site = await errand.serve({
      '/': EXPORTS,
      '/may.csv': attachment('may.csv', 'total\n1', NO_STORE),
      '/about/may.csv': '<h1>A page about the file</h1>',
      '/named': attachment('named.csv', 'total\n2', NO_STORE),
      '/export': attachment('export.csv', 'total\n3', NO_STORE),
      '/statement': attachment('statement.csv', 'total\n7'),
    });
    const run = await errand.start(site.url(), { approveAll: true });
    const press = async (name) => run.call('click', { ref: await refOf(run, name) });
    const kinds = {
      ending: 'may.csv',
      attribute: 'named.csv',
      header: 'export.csv',
      data: 'may (2).csv',
      blob: 'blob.csv',
    };
    for (const [index, [kind, name]] of Object.entries(kinds).entries()) {
      expect.soft(await press(`By ${kind}`)).toContain(`Downloaded "${name}"`);
      expect.soft(await run.call('read_file', { name })).toContain(`total\n${index + 1}`);
    }
    expect(await press('By cache')).toContain(errand.name === 'chromium' ? 'Downloaded' : 'where you cannot read it');
    expect(await press('Missing')).toContain('status 404');
    expect(site.requests.map(({ path }) => path)).toEqual([
      '/',
      '/may.csv',
      '/named',
      '/export',
      '/statement',
      '/missing.csv',
    ]);

    const cards = run.cards.length;
    await run.call('fill', { fields: [{ ref: await refOf(run, 'Receipt'), value: 'named.csv' }] });
    await run.until(async () => (await run.page.title()) === 'total 2');
    expect(run.cards).toHaveLength(cards + 1);
    expect(await press('Preview')).toMatch(/requested a second time.*A page about the file/s);
  });

  test('a download is kept from a new tab, from another site, and when it begins late', async () => {
    const names = ['tab.csv', 'march.pdf', 'away.csv', 'slow.csv', 'later.csv'];
    const site = await errand.serve({
      '/': ROUNDABOUT,
      ...Object.fromEntries(names.map((name) => [`/${name}`, attachment(name, 'total', NO_STORE)])),
      '/export/7': (_, response) => void response.writeHead(302, { location: '/jobs/1' }).end(),
      '/jobs/1': '<h1>The export has begun</h1>',
    });
    const run = await errand.start(site.url('/', 'a.test'), { approveAll: true });
    const press = async (name) => run.call('click', { ref: await refOf(run, name) });
    const controls = ['In a tab', 'As a PDF', 'Elsewhere', 'After a stall', 'After a request', 'From data'];
    for (const [index, control] of controls.entries()) {
      const name = names[index] ?? 'download.csv';
      await press(control);
      expect.soft(await run.call('read_file', { name })).toContain('total');
    }
    expect(await press('Job')).toContain('The export has begun');
    const paths = site.requests.map(({ path }) => path.slice(1));
    expect(paths.filter((path) => path && path !== 'jobs/1')).toEqual([...names, 'export/7']);
  });

  test('"Download all" keeps more files than an action may open tabs', async () => {
    const names = Array.from({ length: 7 }, (_, index) => `bill${index}.csv`);
    const site = await errand.serve({
      '/': `<button onclick="'${names}'.split(',').forEach((name) => window.open(name))">Bills</button>`,
      ...Object.fromEntries(names.map((name) => [`/${name}`, attachment(name, 'total')])),
    });
    const run = await errand.start(site.url());
    await run.call('click', { ref: await refOf(run, 'Bills') });
    expect(lastResult(run).files.map(({ name }) => name)).toEqual(names);
  });

  test.runIf(errand.name === 'firefox').each(['', 'download'])(
    "a link <a %s> in a container is requested with that container's cookies",
    async (attribute) => {
      const site = await errand.serve({
        '/': `<a href=/may.csv ${attribute}>May</a><script>document.cookie = 'user=work'</script>`,
        '/may.csv': attachment('may.csv', 'total', NO_STORE),
      });
      const tab = { url: site.url(), cookieStoreId: 'firefox-container-1' };
      const tabId = await errand.evaluate(async (tab) => (await chrome.tabs.create(tab)).id, tab);
      await expect.poll(() => errand.evaluate(async (id) => (await chrome.tabs.get(id)).url, tabId)).toBe(site.url());
      const run = await errand.start({ tabId });
      let text = await run.call('click', { ref: await refOf(run, 'May') });
      if (!text.includes('saving')) text = await run.call('wait', { seconds: 2 });
      expect(text.match(/saving "may.csv"/g)).toHaveLength(1);
      const cookies = () =>
        site.requests.filter(({ path }) => path === '/may.csv').map(({ headers }) => headers.cookie);
      await expect.poll(cookies).toEqual(['user=work']);
    },
  );

  test('a form that downloads is sent once, as the browser would send it', async () => {
    const site = await errand.serve({
      '/': FORMS,
      '/report': attachment('report.csv', 'total\n6', NO_STORE),
      '/job': (_, response) => void response.writeHead(303, { location: site.url('/made', 'b.test') }).end(),
      '/made': attachment('made.csv', 'total\n8', NO_STORE),
      '/wizard': '<h1>Choose the columns</h1>',
      '/statement/3': attachment('march.csv', 'total\n3', NO_STORE),
      '/statement/4': attachment('april.csv', 'total\n4', NO_STORE),
    });
    const run = await errand.start(site.url(), { approveAll: true });
    const press = async (name) => run.call('click', { ref: await refOf(run, name) });
    expect.soft(await press('Download the report')).toContain('Downloaded "report.csv"');
    expect.soft(lastResult(run).status).toBe('ok');
    expect.soft(await run.call('read_file', { name: 'report.csv' })).toContain('total\n6');
    expect.soft(await press('Export the orders')).toContain('Downloaded "made.csv"');
    expect.soft(await press('March')).toMatch(/cannot read it.*keep the next/);
    expect.soft(await press('April')).toContain('Downloaded "april.csv"');
    expect.soft(await press('Export some')).toContain('its answer was a page');
    const paths = ['/', '/report', '/job', '/made', '/statement/3', '/statement/4', '/wizard'];
    expect(site.requests.map(({ path }) => path)).toEqual(paths);
    expect(site.writes[0]).toMatchObject({
      body: 'note=Zo%C3%AB%0D%0Ab&go=1',
      headers: { origin: site.url(''), referer: site.url() },
    });
    expect(site.writes[1].headers['content-type']).toContain('multipart/form-data');
    expect(await press('Export some')).toContain('Choose the columns');
  });

  test('a form that downloads is not sent if its card is denied', async () => {
    const site = await errand.serve('<form method=post action=/orders/7/delete><button>Export</button></form>');
    const run = await errand.start(site.url());
    await run.call('click', { ref: run.ref('button') });
    await run.deny();
    expect(site.writes).toEqual([]);
  });

  test('attachments are read, masked, and count as another site when typed', async () => {
    const files = [
      file('letter.docx', makeDocx(undefined, undefined, ['Ann', 'Bo'])),
      file('odd.pdf', makeOddPdf()),
      file('cards.csv', 'Name;Card;Sum\r\nZoë;4111 1111 1111 1111;1,50\r\n'),
      file('long.txt', `${'A line of the log.\n'.repeat(3000)}The end.`),
    ];
    const run = await errand.start((await errand.serve('<input aria-label=Name>')).url(), { files });
    const field = run.ref('textbox');
    expect(await run.call('read_file', { name: 'letter.docx' })).toContain(
      'Dear Ada,\nCity | Zürich\nSales | Ann\nSales | Bo\n(page footer: Account 5512)',
    );
    const pdf = await run.call('read_file', { name: 'odd.pdf' });
    for (const line of [
      '83,190,556^2',
      '你好',
      'Owner (Owner: Ada)',
      'Terms (link: https://example.com/t)',
      'This page is a scan',
    ])
      expect.soft(pdf).toContain(line);
    expect(await run.call('read_file', { name: 'cards.csv' })).toContain('Zoë,••••,"1,50"');
    expect(await run.call('read_file', { name: 'nothing.txt' })).toContain('There are: "letter.docx"');
    let part = await run.call('read_file', { name: 'long.txt' });
    while (!part.includes('The end.'))
      part = await run.call('read_file', { name: 'long.txt', cursor: part.match(/cursor: "(.+)"/)[1] });

    await run.call('fill', { fields: [{ ref: field, value: 'Ada' }] });
    expect((await run.card()).concerns).toContain('carry-data');
    await run.deny();

    const code = "await save_file({ name: 'copy.csv', content: (await read_file({ name: 'cards.csv' })).rows })";
    await run.call('run_script', { code });
    expect(lastResult(run).text).toContain('got masked: 1');
    expect(String(await bytesOf(errand, run, 'copy.csv'))).toContain('Zoë,••••');
  });
});
