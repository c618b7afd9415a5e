// biome-ignore-all lint/suspicious/noTemplateCurlyInString: routines write their variables so
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { approveToEnd, play } from '../routines/inn.js';
import { behindLogin, collectedBy, fieldsOf, logOut } from './office.js';

inEachBrowser('a routine from a run', (errand) => {
  const saved = async (run) => (await errand.command('routineFrom', { conversation: run.conversation.id })).routine;
  const click = (run, role, name) => run.call('click', { ref: run.ref(role, name) });
  const fill = (run, name, value, submit) =>
    run.call('fill', { fields: [{ ref: run.ref('textbox', name), value }], submit });

  test('reads afresh what the answer quoted, on every page, and collects the table again', async () => {
    let [balance, state, stock, rate] = ['$1,204.50', 'Shipped', '17', '4.10'];
    const row = (...cells) => `<tr><td>${cells.join('<td>')}`;
    const table = (...rows) => `<table><tr><th>Item<th>Price<th>Stock${rows.join('')}</table>`;
    const site = await errand.serve({
      '/': () => `<p>Balance: <b>${balance}</b><p>Limit: $5,000<a href=/order>Order</a> <a href=/stock>Stock</a>`,
      '/order': () => `<dl><dt>Status<dd>${state}<dt>Carrier<dd>Post</dl><div><h3>Rate</h3><div>${rate}</div></div>`,
      '/stock': () => `${table(row('Mug', '14.00', '3'), row('Kettle', '48.00', stock))}<a href=/more>Next</a>`,
      '/more': () => table(row('Lamp', rate, '9')),
    });
    const run = await errand.start(site.url(), { task: 'Give my balance, order status, rate and kettle stock' });
    await click(run, 'link', 'Order');
    await run.call('navigate', { to: 'back' });
    await click(run, 'link', 'Stock');
    await run.call('collect', { name: 'stock.csv', ref: run.ref('table', ''), next: run.ref('link', 'Next') });
    await run.finish('You have $1,204.50. Your order is Shipped, the rate is 4.10, and 17 kettles are left.');
    const routine = await saved(run);

    [balance, state, stock, rate] = ['$80.00', 'Lost', '5', '3.95'];
    const replay = await play(errand, routine);
    expect(await approveToEnd(replay)).toMatchObject({
      answer: 'You have $80.00. Your order is Lost, the rate is 3.95, and 5 kettles are left.',
    });
    expect(await collectedBy(errand, replay)).toHaveLength(4);
  });

  test('starts at the page that was asked for, works logged in and out, and keeps a follow-up', async () => {
    const form = '<form method=post><label>Title <input name=title></label><button>Save</button></form>';
    const site = await errand.serve(
      behindLogin({ '/wp-admin/': '<p>Home', 'GET /wp-admin/new': form, 'POST /wp-admin/new': 'Done' }),
    );
    await errand.command('saveSecret', { site: 'localhost', name: 'key', value: behindLogin.password });
    const run = await errand.start(site.url('/wp-admin/'), { approveAll: true });
    await fill(run, 'User', 'admin');
    await fill(run, 'Password', '{{key}}');
    await click(run, 'button', 'Sign in');
    await run.finish();
    await run.send('Now add a post.');
    await run.call('navigate', { to: site.url('/wp-admin/new') });
    await fill(run, 'Title', 'Hello', true);
    await run.finish();
    const routine = await saved(run);
    expect(routine.url).toBe(site.url('/wp-admin/'));

    site.requests.length = 0;
    expect(await approveToEnd(await play(errand, routine, { inputs: { title: 'In' } }))).toMatchObject({
      reason: 'finished',
    });
    await logOut(errand);
    await approveToEnd(await play(errand, routine, { inputs: { title: 'Out', user: 'ann' } }));
    expect(site.writes.map(fieldsOf)).toEqual([
      { title: 'In' },
      { user: 'ann', password: behindLogin.password },
      { title: 'Out' },
    ]);
  });

  test.each(['deny', 'stop'])('leaves out a click whose late write met with %s', async (answer) => {
    const site = await errand.serve({
      '/': `<input aria-label=Note><button onclick="window.late = () => fetch('/notes/1', { method: 'DELETE' }); wait()">Tidy</button>
        <script>const wait = () => setTimeout(late, 5000)</script>`,
    });
    const run = await errand.start(site.url());
    await fill(run, 'Note', 'Milk');
    await click(run, 'button', 'Tidy');
    await run.card();
    await run[answer]();
    if (answer === 'deny') await run.finish();
    expect((await saved(run)).steps.map(({ type }) => type)).toEqual(['fill']);
  });
});
