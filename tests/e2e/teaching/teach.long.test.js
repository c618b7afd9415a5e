// biome-ignore-all lint/suspicious/noTemplateCurlyInString: routines write their variables so
import { expect, test } from 'vitest';
import { inEachBrowser, waitFor } from '../../support/index.js';
import { behindLogin, FRAME, fieldsOf, logOut, WIDGETS } from './office.js';
import { Teacher } from './teacher.js';

inEachBrowser('teaching by showing', (errand) => {
  test('a task on the practice site is taught, edited without JSON, and replayed with other values', async () => {
    const site = await errand.practiceSite();
    const me = await Teacher.at(errand, site.url('/'));
    await me.record();
    await me.type('[name=q]', 'kettle');
    await me.leave(() => me.page.keyboard.press('Enter'));
    await me.follow('.tiles button');
    await me.follow('a[href="/inbox"]');
    await me.follow('a[href="/addresses"]');
    await me.type('[name=label]', 'Cottage');
    for (const text of ['3 Dune Walk', 'Seaholm']) {
      await me.page.keyboard.press('Tab');
      await me.page.keyboard.type(text);
    }
    await me.follow('form.card button');
    await me.follow('a[href="/cart"]');
    expect(await me.stop()).toEqual([
      'Set “Search products” to “${search_products}”',
      'Press Enter in “Search products”',
      'Click “Add to cart” next to “${search_products}”\nand expect “is in your cart.”',
      'Click “Inbox”',
      'Click “Addresses”',
      'Set “Label” to “${label}”',
      'Set “Street” to “${street}”',
      'Set “City” to “${city}”',
      'Click “Add address”\nand expect “was added.”',
      'Click “Cart”',
    ]);
    expect(await me.page.$('errand-banner')).toBeNull();

    const { panel } = me;
    await errand.engine.showExtensionPage(panel.page, 'sidepanel.html');
    await me.press('Go on editing /shop, which is not saved yet');
    await panel.type('Input 1', 'product');
    await me.openStep('Addresses');
    await me.press('Remove the step');
    await me.press('Bring the step back');
    await me.openStep('Inbox');
    await me.press('Remove the step');
    await me.openStep('Add to cart');
    await me.addStep('repeat');
    await me.openStep('Add to cart');
    await me.press('Move down');
    await me.openStep('Click “Cart”');
    await me.addStep('fill');
    await me.point('select');
    await panel.type('Value', 'Work');
    await me.press('Make it an input');
    await me.press('Try it');
    expect(await panel.text('.step-editor .notice:is(.success, .error)')).toBe('The step worked.');
    expect(await me.page.$eval('select', ({ value }) => value)).toBe('Work');

    await me.addStep('read');
    await me.point('form.card b');
    expect(await panel.text('.step-form .notice.success')).toContain('$48.00');
    await panel.type('Call it', 'total');
    await me.addStep('if');
    await panel.type('Text', 'Place order');
    await me.addStep('click');
    await me.point('form.card button');
    await me.press('Move up');
    expect(await panel.accessibilityFaults()).toEqual([]);
    await me.press('Move down');
    await me.addStep('answer');
    await me.press('Save routine');
    await panel.type('Text', 'Paid ');
    await me.press('Insert total');
    await me.save('order');
    expect(site.state.orders).toEqual([]);

    site.state.cart.length = 0;
    const ending = await me.replay('/order product=lamp label=Studio street="1 Quay" city=Oslo deliver_to=Studio');
    expect(site.state.addresses.at(-1)).toMatchObject({ label: 'Studio', street: '1 Quay', city: 'Oslo' });
    expect(site.state.orders).toEqual([{ items: ['lamp', 'lamp'], address: 'Studio', cents: 12_800 }]);
    expect(ending.answer).toBe('Paid $128.00');
  });

  test('every kind of control is repeated, and what a script does is not recorded', async () => {
    const site = await errand.serve({
      '/': () => WIDGETS.replace('FRAME', site.url('/frame', 'b.test')),
      '/frame': FRAME,
    });
    const me = await Teacher.at(errand, site.url());
    const { page } = me;
    await me.record();
    await page.hover('.menu > a');
    await me.click('.menu li a');
    await page.focus('#size');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('ArrowDown');
    for (const selector of ['.fancy', '#fast', '#alerts', '#notes']) await me.click(selector);
    await me.chord('Control', 'End');
    await page.keyboard.type('\nNew line');
    await me.type('#letter', 'Dear Bo');
    await me.type('#chat', 'Hello\n');
    await me.click('#word');
    await me.click('#idle');
    await me.click('#file', { count: 2 });
    await page.hover('#files li + li');
    await me.click('#files li + li button');
    // Firefox's driver cannot finish a native drag.
    const drags = errand.name !== 'firefox';
    if (drags) await me.drag('#card', '#bin');
    await me.type('closed-box', 'Annie');
    await page.evaluate(() => {
      document.querySelector('#spy').focus();
      document.execCommand('insertText', false, 'forged');
      for (const each of document.querySelectorAll('#gift, .fancy, #alerts')) for (const _ of [1, 2]) each.click();
    });
    await me.typeInFrame('b.test', 'input', 'SALE');
    await me.click('#send');
    await waitFor(() => site.writes.length === 1);
    expect((await me.stop()).join('\n')).not.toMatch(/Spy|Idle/);
    await me.save('widgets');

    await me.replay('/widgets size=Medium notes="Other line" letter="Dear Cy" chat=Bye nickname=Bobo coupon=FREE');
    const [taught, replayed] = site.writes.map(({ body }) => JSON.parse(body));
    expect(taught).toMatchObject({
      size: 'Large',
      gift: true,
      menu: 'archive',
      opened: true,
      pinned: 'Budget',
      ...(drags && { dropped: true }),
      frame: 'SALE',
    });
    const others = { size: 'Medium', notes: 'Old line\nOther line', letter: 'Dear Cy', chat: 'Bye', nickname: 'Bobo' };
    expect(replayed).toEqual({ ...taught, ...others, frame: 'FREE' });
  });

  test('a login, tabs, typed addresses and the end of the background; other tabs are left alone', async () => {
    let rate = '4.10';
    const site = await errand.serve(
      behindLogin({
        '/admin/desk': '<title>Desk</title><a href=/rates target=_blank>Rates</a><a id=help href=/help>Help</a>',
        '/help': '<p>Ask us.',
        '/rates': () => `<button>Refresh</button><dl><dt>Euro<dd id=rate>${rate}<dt>Pound<dd>5.20</dl>`,
        'GET /book': '<form method=post><label>Rate <input name=rate></label><button>Book</button></form>',
        'POST /book': '<p role=status>Booked</p>',
      }),
    );
    const bystander = (await errand.open(site.url('/login?next=/'))).page;
    const me = await Teacher.at(errand, site.url('/admin/desk'));
    const desk = me.page;
    await me.record();
    await me.type('[name=user]', 'admin');
    await me.type('[name=password]', behindLogin.password);
    await me.leave(() => desk.keyboard.press('Enter'));
    const banner = await desk.$('errand-banner');
    await errand.killBackground();
    // The page wakes the background, which starts its recorder afresh.
    await waitFor(() => banner.evaluate(({ isConnected }) => !isConnected));
    await me.follow('#help');
    await me.leave(() => desk.goto(site.url('/admin/desk')));
    await me.click('a[target]');
    await me.turnTo(await errand.pageAt('/rates'));
    await me.point('#rate', 'Read a value');

    await bystander.bringToFront();
    await bystander.type('[name=user]', 'private');
    expect(await bystander.$('errand-banner')).toBeNull();
    await me.panel.control('Record this tab too');

    await me.turnTo(desk);
    await me.leave(() => desk.goto(site.url('/book')));
    await me.type('[name=rate]', rate);
    await me.follow('button');
    const stored = JSON.stringify(await errand.evaluate(() => chrome.storage.session.get()));
    expect(stored).toContain('admin');
    expect(stored).not.toMatch(/sesame|private/);
    await me.stop();
    await me.openStep('Enter Password');
    await me.panel.type('Password', behindLogin.password);
    await me.press('Save as a secret');
    await expect.poll(() => me.sentences()).toContain('Set “Password” to “{{password}}”');
    const routine = await me.save('book');
    expect(routine).toMatchObject({ url: site.url('/admin/desk'), inputs: [{ name: 'user', default: 'admin' }] });
    expect(JSON.stringify(routine)).not.toContain('sesame');

    site.requests.length = 0;
    rate = '4.25';
    await me.replay('/book');
    await logOut(errand);
    rate = '4.30';
    await me.replay('/book user=ann');
    expect(site.writes.map(fieldsOf)).toEqual([
      { rate: '4.25' },
      { user: 'ann', password: behindLogin.password },
      { rate: '4.30' },
    ]);
  });
});
