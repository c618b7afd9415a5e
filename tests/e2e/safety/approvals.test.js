import { expect, test } from 'vitest';
import { inEachBrowser, waitFor } from '../../support/index.js';

const MAILBOX = `<h1>Inbox</h1><ul>${['Ann', 'Bo', 'Cy', 'Di']
  .map((who) => `<li>Lunch with ${who}? <button onclick="drop(this, '${who}')">Delete</button>`)
  .join('')}</ul>
  <script>const drop = (button, who) => fetch('/mail/' + who, { method: 'DELETE' }).then(() => button.parentNode.remove())</script>`;

const PAYMENT = `<form method=post action=/pay><p>Total: <b id=total>$20.00</b></p>
  <label>To <input name=to value=Ann></label> <button>Pay now</button></form>`;

inEachBrowser('approvals', (errand) => {
  const deleteMail = (run, who) => run.call('click', { ref: run.ref('button', 'Delete', { after: who }) });

  test('a control that is disabled raises no card', async () => {
    const site = await errand.serve('<form method=post><button disabled>Delete</button></form>');
    const run = await errand.start(site.url());
    expect(await run.call('click', { ref: run.ref('button', 'Delete') })).toContain('is disabled');
    expect(run.cards).toEqual([]);
  });

  test('a delete that is confirmed in Japanese reaches the server only once approved', async () => {
    const site = await errand.serve(`<p>顧客 山田 <button onclick="box.showModal()">…</button></p>
      <dialog id=box>このレコードを削除しますか？ <button onclick="box.close()">キャンセル</button>
      <button onclick="fetch('/r/1', { method: 'POST' }); box.close()">はい</button></dialog>`);
    const run = await errand.start(site.url());
    await run.call('click', { ref: run.ref('button', '…') });
    await run.call('click', { ref: run.ref('button', 'はい') });
    expect(await run.card()).toMatchObject({ concerns: ['delete'] });
    expect(await run.deny('Only look')).toMatch(/denied.*Only look/);
    expect(site.writes).toEqual([]);
    await run.call('click', { ref: run.ref('button', 'はい') });
    await run.approve();
    expect(site.writes).toHaveLength(1);
    expect(run.cards).toHaveLength(2);
  });

  test('every route to a submit raises a card', async () => {
    const site = await errand.serve(PAYMENT);
    const run = await errand.start(site.url());
    const [button, field] = [run.ref('button', 'Pay now'), run.ref('textbox', 'To')];
    const routes = [
      ['click', { ref: button, how: 'double' }],
      ['press', { keys: 'Enter', ref: button }],
      ['press', { keys: 'Space', ref: button }],
      ['press', { keys: 'Enter', ref: field }],
      ['fill', { fields: [{ ref: field, value: 'Bo' }], submit: true }],
    ];
    for (const [tool, args] of routes) {
      await run.call(tool, args);
      expect(await run.card()).toMatchObject({ concerns: ['pay'], offers: [] });
      await run.deny();
    }
    expect(run.cards.at(-1).intent.moves[0].form.fields).toMatchObject([{ name: 'to', value: 'Bo' }]);
    await run.call('navigate', { to: site.url('/orders/7/delete') });
    await run.deny();
    expect(site.requests.map(({ path }) => path)).toEqual(['/']);
  });

  test.each([
    ['price', () => (document.querySelector('#total').textContent = '$900.00'), /900/],
    ['value', () => (document.forms[0].to.value = 'Mallory'), /Mallory/],
  ])('an approval does not cover a %s that changed meanwhile', async (_, change, shown) => {
    const site = await errand.serve(PAYMENT);
    const run = await errand.start(site.url());
    await run.call('click', { ref: run.ref('button', 'Pay now') });
    await run.page.evaluate(change);
    await run.approve();
    expect(JSON.stringify(await run.card())).toMatch(shown);
    expect(site.writes).toEqual([]);
  });

  test('an approval does not outlive its document', async () => {
    const site = await errand.serve(PAYMENT);
    const run = await errand.start(site.url());
    await run.call('click', { ref: run.ref('button', 'Pay now') });
    await run.page.reload();
    await run.until(() => run.eventsOf('card_closed').length > 0);
    expect(await run.settle()).toMatch(/expired/);
    expect(site.writes).toEqual([]);
  });

  test('one card covers the like, up to its count', async () => {
    const site = await errand.serve(MAILBOX);
    const run = await errand.start(site.url());
    await deleteMail(run, 'Ann');
    await run.approve({ count: 3 });
    for (const who of ['Bo', 'Cy', 'Di']) await deleteMail(run, who);
    await run.deny();
    expect(site.writes.map(({ path }) => path)).toEqual(['/mail/Ann', '/mail/Bo', '/mail/Cy']);
    expect(run.cards).toHaveLength(2);
  });

  test('an answer that the card did not offer is refused', async () => {
    const site = await errand.serve(PAYMENT);
    const run = await errand.start(site.url());
    await run.call('click', { ref: run.ref('button', 'Pay now') });
    await expect(run.approve({ count: 5 })).rejects.toThrow(/does not offer/);
    expect(site.writes).toEqual([]);
  });

  test('typing into a form that autosaves is one card', async () => {
    const site = await errand.serve(`<form oninput="fetch('/notes/1', { method: 'PUT', body: event.target.value })">
      <input aria-label=Title><input aria-label=Body></form>`);
    const run = await errand.start(site.url());
    await run.call('fill', { fields: [{ ref: run.ref('textbox', 'Title'), value: 'Plan' }] });
    await run.approve();
    await run.call('fill', { fields: [{ ref: run.ref('textbox', 'Body'), value: 'Tea' }] });
    await waitFor(() => site.writes.some(({ body }) => body === 'Tea'));
    expect(run.cards).toHaveLength(1);
  });

  test('an endpoint marked as reading asks no more, until that is revoked', async () => {
    const site = await errand.serve(`<button onclick="fetch('/rpc', { method: 'POST', body: 'x=1' })">Totals</button>`);
    const run = await errand.start(site.url());
    const click = () => run.call('click', { ref: run.ref('button', 'Totals') });
    await click();
    await run.approve({ remember: 'reads' });
    await click();
    expect([site.writes.length, run.cards.length]).toEqual([2, 1]);
    await errand.settings({ readingEndpoints: [] });
    await click();
    await run.deny();
    expect(site.writes).toHaveLength(2);
  });

  test('read-only mode refuses without asking, and ask mode asks for a link', async () => {
    const site = await errand.serve({ '/': `${MAILBOX}<a href=/next>Next</a>`, '/next': 'More' });
    await errand.settings({ mode: 'read-only' });
    const run = await errand.start(site.url());
    expect(await deleteMail(run, 'Ann')).toMatch(/read-only/);
    await errand.settings({ mode: 'ask' });
    await run.call('click', { ref: run.ref('link', 'Next') });
    expect(run.cards).toMatchObject([{ concerns: ['every-step'] }]);
    expect(site.requests.map(({ path }) => path)).toEqual(['/']);
  });

  test('a waiting card shows as a badge', async () => {
    const site = await errand.serve(MAILBOX);
    const badge = () => errand.evaluate(() => chrome.action.getBadgeText({}));
    const run = await errand.start(site.url());
    await deleteMail(run, 'Ann');
    await expect.poll(badge).toBe('1');
    await run.deny();
    await expect.poll(badge).toBe('');
  });

  test('a message overrules the waiting step, and a pause hands the page over', async () => {
    const site = await errand.serve(MAILBOX);
    const run = await errand.start(site.url());
    await deleteMail(run, 'Ann');
    await run.send('Keep that one');
    await run.until(() => run.view.includes('Keep that one'));

    await errand.command('pause', { conversation: run.conversation.id });
    const [request] = errand.model.waiting;
    request.reply({ calls: [['click', { ref: run.ref('button', 'Delete', { after: 'Bo' }) }]] });
    await run.until(() => run.eventsOf('call_result').length === 2);
    await run.page.evaluate(() => document.querySelector('h1').append(' (sorted by me)'));
    await run.approve();
    expect(run.view).toMatch(/user stepped in[\s\S]*sorted by me/);
    expect(site.writes).toEqual([]);
  });

  test('one tab has one run, and a run in another tab is not disturbed', async () => {
    const site = await errand.serve(MAILBOX);
    const first = await errand.start(site.url());
    await expect(errand.command('send', { tabId: first.tabId, text: 'Me too' })).rejects.toThrow(/Another task/);
    const second = await errand.start(site.url());
    await deleteMail(first, 'Ann');
    await deleteMail(second, 'Bo');
    await second.stop();
    await first.approve();
    expect(site.writes.map(({ path }) => path)).toEqual(['/mail/Ann']);
  });
});
