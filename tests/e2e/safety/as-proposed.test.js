// What runs is what was proposed: no more, no less, and with the right bytes.
import { expect, test } from 'vitest';
import { inEachBrowser, waitFor } from '../../support/index.js';

inEachBrowser('a call', (errand) => {
  test('that holds a saved secret by chance runs unchanged, and other values stay whole', async () => {
    for (const [name, value] of [
      ['user', 'admin'],
      ['pin', '4821'],
    ])
      await errand.command('saveSecret', { site: 'localhost', name, value });
    const site = await errand.serve({ '/': 'Home', '/admin/orders': 'Order 948213 costs 4821.50. Your PIN is 4821.' });
    const run = await errand.start(site.url());
    const view = await run.call('navigate', { to: site.url('/admin/orders?by=admin') });
    expect(site.requests.at(-1)).toMatchObject({ path: '/admin/orders', query: { by: 'admin' } });
    expect(view).toContain('Order 948213 costs 4821.50. Your PIN is {{pin}}.');
    expect(JSON.stringify(run.events)).not.toContain('by=admin');
  });

  test('that names a secret which is not saved types nothing', async () => {
    const site = await errand.serve('<label>Name <input></label><label>Password <input type="password"></label>');
    const run = await errand.start(site.url());
    const fields = [
      ['Name', 'Ada'],
      ['Password', '{{password}}'],
    ].map(([name, value]) => ({ ref: run.ref('textbox', name), value }));
    expect(await run.call('fill', { fields })).toContain('No secret named "password"');
    expect(await run.page.$$eval('input', (inputs) => inputs.map(({ value }) => value))).toEqual(['', '']);
  });

  test('uploads the right one of two attachments with one name, under that name', async () => {
    const send = "fetch('/up?' + files[0].name, {method: 'POST', body: files[0]})";
    const site = await errand.serve(`<label>Scan <input type="file" onchange="${send}"></label>`);
    const files = ['first', 'second'].map((text) => ({ name: 'scan.txt', type: 'text/plain', base64: btoa(text) }));
    const run = await errand.start(site.url(), { files, approveAll: true });
    expect(run.view).toContain('"scan.txt", "scan (2).txt"');
    const ref = /\[(\w+)\] \w+ "Scan"/.exec(run.view)[1];
    for (const value of ['scan.txt', 'scan (2).txt']) await run.call('fill', { fields: [{ ref, value }] });
    expect(site.writes).toMatchObject(['first', 'second'].map((body) => ({ body, query: { 'scan.txt': '' } })));
  });

  test('goes on after one that only rewrote the address', async () => {
    const site = await errand.serve(
      `<button onclick="history.pushState(0, '', '/two')">Second</button><button onclick="document.title = 'More'">More</button>`,
    );
    const run = await errand.start(site.url());
    await run.reply({ calls: ['Second', 'More'].map((name) => ['click', { ref: run.ref('button', name) }]) });
    expect(await run.page.title()).toBe('More');
  });

  test('that goes Back is not repeated after a crash', async () => {
    let visits = 0;
    const hangsOnReturn = (_, response) => {
      response.setHeader('cache-control', 'no-store');
      return visits++ === 0 ? '<body onunload="">Second' : undefined;
    };
    const site = await errand.serve({ '/': 'First', '/second': hangsOnReturn, '/third': 'Third' });
    const run = await errand.start(site.url());
    for (const path of ['/second', '/third']) await run.call('navigate', { to: site.url(path) });
    run.request.reply({ calls: [['navigate', { to: 'back' }]] });
    await waitFor(() => visits === 2);
    await errand.killBackground();
    await run.until(() => run.eventsOf('call_result').length === 3);
    expect(run.eventsOf('call_result').at(-1).status).toBe('unknown');
  });

  test('that saves a table says how many cells it masked', async () => {
    const site = await errand.serve('<table><tr><th>Holder<th>Card number<tr><td>Ada<td>4111 1111 1111 1111</table>');
    const run = await errand.start(site.url());
    const ref = /\[(\w+)\] table/.exec(await run.call('find', { text: '', role: 'table' }))[1];
    expect(await run.call('save_file', { name: 'cards.csv', ref })).toContain('was masked: 1');
  });
});
