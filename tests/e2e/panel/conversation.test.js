import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import {
  byDelegate,
  clickOn,
  dispatched,
  finished,
  journalOf,
  reply,
  result,
  start,
  step,
} from '../../support/journal.js';
import { OpenPage } from './open-page.js';

inEachBrowser('the panel', (errand) => {
  test('shows what the model says beside a call once, and keeps the latest step in view from card to card', async () => {
    const site = await errand.serve('<form method=post><button>Delete</button></form>');
    const run = await errand.start(site.url(), { task: 'Tidy up.\n'.repeat(60).trim() });
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    const ask = ['ask_user', { question: 'Which?', choices: ['One', 'Two', 'Three'] }];
    await run.reply({ say: 'Let me ask.', calls: [ask, ['hand_over', { need: 'Log in' }]] });
    await panel.press('One');
    await panel.control('Continue');
    expect(await panel.texts('.comment, .draft')).toEqual(['Let me ask.']);
    const hiddenBelow = ({ scrollHeight, scrollTop, clientHeight }) => scrollHeight - scrollTop - clientHeight;
    await expect.poll(() => panel.page.$eval('.scroller', hiddenBelow)).toBeLessThan(2);
  });

  test('streams a reply, takes a follow-up, and starts over', async () => {
    await errand.profile({ price: { input: 1000, cached: 0, output: 0 } });
    const panel = await OpenPage.emptyPanel(errand);
    await panel.control('Sum up this page in five points');
    expect(await panel.accessibilityFaults()).toEqual([]);

    await panel.send('Say hello');
    let release;
    const stall = new Promise((resolve) => (release = resolve));
    (await errand.model.next()).reply({
      say: 'Hello there!',
      stall,
      usage: { prompt_tokens: 20, completion_tokens: 5 },
    });
    expect(await panel.text('.draft')).toBe('Hello');
    expect(await panel.value('Task')).toBe('');
    release();
    expect(await panel.text('.ending')).toMatch(/^Hello there!\s+Answered · .+ · 25 tokens · \$0\.02$/);

    await panel.send('And again');
    expect((await errand.model.next()).text).toContain('Hello there!');
    await panel.press('Stop');
    expect(await panel.text('.ending[data-reason=stopped]')).toContain('send a message to go on');
    await panel.press('New conversation');
    await panel.find('.welcome');
    expect(await panel.texts('.message')).toEqual([]);
  });

  test('sends neither during composition nor on Shift+Enter, and keeps a message that is refused', async () => {
    await errand.settings({ guardrails: { blockedPatterns: ['payroll'] } });
    const panel = await OpenPage.emptyPanel(errand);
    await panel.type('Task', 'Open the');
    await panel.page.$eval('#task', (box) => {
      box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', isComposing: true, bubbles: true }));
    });
    await panel.keyboard.down('Shift');
    await panel.keyboard.press('Enter');
    await panel.keyboard.up('Shift');
    await panel.keyboard.type('payroll');
    await panel.keyboard.press('Enter');
    expect(await panel.text('[role=alert]')).toContain('payroll');
    expect(await panel.value('Task')).toBe('Open the\npayroll');
    expect(errand.model.requests).toEqual([]);
  });

  test('attaches files and other tabs, and refuses a file that is too large', async () => {
    const site = await errand.serve({ '/': '<title>Price list</title>' });
    await errand.open(site.url('/'));
    const panel = await OpenPage.emptyPanel(errand);
    const pick = (name, size) => panel.pickFile('input[type=file]', name, size);
    await pick('huge.bin', 10_000_001);
    expect(await panel.text('[role=alert]')).toContain('“huge.bin” is larger than 10 MB');
    await pick('notes.txt', 2000);
    await panel.press('Attach other tabs');
    await panel.press('Price list');
    await panel.keyboard.press('Escape');
    expect(await panel.texts('.attachments button')).toEqual(['notes.txt', 'Price list']);

    await panel.send('Use these');
    expect(await panel.text('.message .chip')).toMatch(/notes\.txt\s+2 kB/);
    (await errand.model.next()).reply({ calls: [['tabs', { action: 'list' }]] });
    expect((await errand.model.next()).news).toContain('Price list');
    await panel.press('Stop');
    await panel.find('.ending');
  });

  test('says why a run failed, and shows the same after the background was killed', async () => {
    const panel = await OpenPage.emptyPanel(errand);
    await panel.send('Anything');
    (await errand.model.next()).reply({ status: 401, error: 'Incorrect API key provided.' });
    expect(await panel.text('.ending[data-reason=failed]')).toMatch(/key.*Open settings/s);
    const ending = await panel.find('.ending');

    await errand.killBackground();
    await panel.send('Once more');
    (await errand.model.next()).reply({ say: 'It works.' });
    expect(await panel.text('.ending[data-reason=replied]')).toMatch(/It works\..*cost unknown/s);
    expect(await ending.evaluate(({ isConnected }) => isConnected)).toBe(true);
  });

  test('keeps hostile Markdown as text, and loads nothing that it names', async () => {
    const site = await errand.serve({});
    const answer = [
      `<img src="${site.url('/html')}"> <script>alert(1)</script> &lt;b&gt; AT&amp;T`,
      `![chart](${site.url('/image')}) [run](javascript:alert(1)) [options](/options.html) [data](data:text/html,x)`,
      `[https://bank.example](${site.url('/link')})`,
      '| Item | Price |\n|---|--:|\n| <iframe> | **3** |',
      `${'>'.repeat(100)} deep`,
    ].join('\n\n');
    const panel = await OpenPage.panelShowing(errand, journalOf(start('<u>Task</u>'), finished(answer)));
    const shown = await panel.text('.ending .markdown');
    expect(shown).toContain('<script>alert(1)</script> <b> AT&T');
    expect(shown).toContain(`https://bank.example (${new URL(site.url('/')).host})`);
    expect(await panel.texts('td')).toEqual(['<iframe>', '3']);
    expect(await panel.texts('.message')).toEqual(['<u>Task</u>']);
    expect(await panel.texts('.timeline :is(img, script, iframe, b, u)')).toEqual([]);
    const links = await panel.page.$$eval('.markdown a', (all) => all.map(({ href }) => href));
    expect(links).toEqual([site.url('/image'), site.url('/link')]);
    expect(await panel.accessibilityFaults()).toEqual([]);
    expect(site.requests).toEqual([]);
  });

  test('folds finished steps away, and opens a step and a delegate on request', async () => {
    const started = { type: 'agent_started', name: 'researcher', task: 'Price the kettle', call: 'b' };
    const ended = { type: 'agent_ended', ending: { reason: 'replied', answer: '£20' } };
    const events = journalOf(
      [
        start('Compare'),
        step('a', 'click', { ref: 'e1' }, clickOn('Kettles')),
        reply('b', 'delegate'),
        dispatched('b'),
      ],
      byDelegate('one', started, step('c', 'find', { text: 'price' }), ended),
      [result('b'), finished('Done')],
    );
    const panel = await OpenPage.panelShowing(errand, events);
    await panel.find('.ending');
    expect(await panel.texts('.step')).toEqual([]);
    await panel.press('2 steps');
    await panel.press('Click “Kettles”');
    expect(await panel.texts('.excerpt')).toEqual(['click {"ref":"e1"}', 'ok']);
    await panel.press('Price the kettle');
    await panel.shows('.step .delegate .step', 'Look for “price”');
    expect(await panel.accessibilityFaults()).toEqual([]);
  });

  test('shows a screenshot under its step, and offers a saved file', async () => {
    await errand.profile({ seesImages: true });
    const site = await errand.serve({ '/': '<h1>Prices</h1>' });
    const run = await errand.start(site.url('/'));
    await run.call('screenshot');
    await run.call('save_file', { name: 'notes.md', content: 'Café' });
    await run.finish();
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    await panel.press('3 steps');
    await panel.press('Take a screenshot');
    const image = await panel.find('.screenshot');
    await expect.poll(() => image.evaluate(({ naturalWidth }) => naturalWidth)).toBeGreaterThan(100);

    // Caught on its way, so that the test leaves nothing in the Downloads folder.
    await panel.page.evaluate(() => {
      HTMLAnchorElement.prototype.click = async function () {
        window.downloaded = [this.download, await (await fetch(this.href)).text()];
      };
    });
    await panel.press('notes.md');
    await expect.poll(() => panel.page.evaluate(() => window.downloaded)).toEqual(['notes.md', 'Café']);
  });

  test('draws only the end of 2,000 steps, and earlier ones on request', async () => {
    const steps = Array.from({ length: 2000 }, (_, index) => step(`c${index}`, 'find', { text: `item ${index}` }));
    const panel = await OpenPage.panelShowing(errand, journalOf(start('Go on and on'), steps, finished('Done')));
    await panel.press('2000 steps');
    await panel.press('Show earlier (1970)');
    await panel.control('Show earlier (1870)');
    expect(await panel.texts('.step')).toHaveLength(130);
    await panel.shows('.step:last-child', 'item 1999');
  });
});
