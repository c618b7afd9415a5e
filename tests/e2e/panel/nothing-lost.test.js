import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { watchNotifications } from '../../support/notifications.js';
import { OpenPage } from './open-page.js';

inEachBrowser('the panel loses', (errand) => {
  const typedIn = (panel) => panel.evaluate(({ document }) => document.querySelector('#task')?.value);

  test('nothing that was typed, when it closes', async () => {
    const first = await OpenPage.emptyPanel(errand);
    await first.type('Task', 'Half a thought');
    await first.page.close();
    const panel = await errand.openPanel();
    await expect.poll(() => typedIn(panel)).toBe('Half a thought');
    errand.model.script = () => ({ say: 'Whole.' });
    await panel.press('Send');
    await panel.textOf('.ending');
    await errand.closePanel();
    expect(await (await OpenPage.open(errand, 'sidepanel.html')).value('Task')).toBe('');
  });

  test('no attachment, or else it names the file that must be attached again', async () => {
    await errand.open((await errand.serve('<title>Price list</title>')).url());
    const first = await OpenPage.emptyPanel(errand);
    for (const [name, content] of Object.entries({ 'film.mp4': 2_000_000, 'notes.txt': 'Thé', 'map.png': 1_000_000 }))
      await first.pickFile('input[type=file]', name, content);
    await first.press('Attach other tabs');
    await first.press('Price list');
    const kept = async () => JSON.stringify(await errand.evaluate(() => chrome.storage.session.get()));
    await expect.poll(kept).toContain('Price list');
    await first.page.close();

    const panel = await OpenPage.open(errand, 'sidepanel.html');
    await panel.shows('.composer .notice', /Attach them again:\s+film.mp4\s+map.png$/);
    expect(await panel.accessibilityFaults()).toEqual([]);
    await panel.pickFile('input[type=file]', 'map.png', 1_000_000);
    await panel.shows('.composer .notice', /again:\s+film.mp4$/);
    await panel.shows('.composer > .attachments', /^notes.txt\s+map.png\s+Price list$/);
    await panel.send('Use these');
    (await errand.model.next()).reply({ calls: [['read_file', { name: 'notes.txt' }]] });
    const afterReading = await errand.model.next();
    expect(afterReading.news).toContain('Thé');
    afterReading.reply({ say: 'Used.' });
    await panel.find('.ending');
    await expect.poll(kept).not.toMatch(/notes\.txt|film\.mp4/);
  });

  test('nothing typed on a card, and search finds it', async () => {
    const run = await errand.start((await errand.serve('<form method=post><button>Delete</button></form>')).url());
    await run.call('click', { ref: run.ref('button', 'Delete') });
    const first = await OpenPage.open(errand, 'sidepanel.html');
    await first.press('Do instead…');
    await first.type('What should Errand do instead?', 'Archive the quince');
    await first.page.close();
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    expect(await panel.value('What should Errand do instead?')).toBe('Archive the quince');
    await panel.press('Deny');
    await run.until(() => run.eventsOf('call_result').length > 0);
    await run.call('ask_user', { question: 'Where?' });
    await run.answer({ choice: 'reply', text: 'In Tromsø' });
    await panel.press('History');
    await panel.type('Search conversations', 'quince tromso');
    await panel.shows('.history [role=status]', 'Conversations: 1');
  });

  test('no run from sight, in History, in a new conversation or in another window', async () => {
    const site = await errand.serve('<p>Page');
    const run = await errand.start(site.url(), { task: 'Long job' });
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    await panel.press('History');
    await panel.control('Stop “Long job”');
    await panel.press('New conversation');
    await panel.find('.welcome');
    await panel.shows('.active-runs', 'Long job');
    expect(await panel.accessibilityFaults()).toEqual([]);

    // A card must not turn the window away from a message that is being written.
    await panel.type('Task', 'Another');
    await run.call('ask_user', { question: 'Which?' });
    await panel.shows('.active-runs', 'Waiting for you');
    await panel.press('Long job', '.active-runs');
    await panel.shows('.card', 'Which?');

    const { tabId, windowId } = await errand.evaluate(async (url) => {
      const { id, tabs } = await chrome.windows.create({ url });
      return { tabId: tabs[0].id, windowId: id };
    }, site.url('/?other'));
    await errand.pageAt('?other');
    const elsewhere = await errand.start({ tabId }, { task: 'Far job' });
    await panel.page.bringToFront();
    await panel.press('Stop “Far job”');
    expect(await elsewhere.ended()).toEqual({ reason: 'stopped' });
    await expect.poll(() => panel.texts('.active-runs')).toEqual([]);
    await errand.evaluate((id) => chrome.windows.remove(id), windowId);
  });

  test("not its conversation's tab, unless the user moves it", async () => {
    const site = await errand.serve({ '/': '<title>First</title>', '/next': '<title>Second</title>' });
    await errand.open(site.url());
    const panel = await errand.openPanel();
    errand.model.script = () => ({ say: 'Done.' });
    const startedAt = async (text) => {
      await panel.send(text);
      const titled = async () => (await errand.command('listConversations', { query: text })).listings[0];
      await expect.poll(titled).toMatchObject({ state: 'idle' });
      return (await titled()).url;
    };
    expect(await startedAt('Quokka one')).toBe(site.url());

    await errand.openExtensionPage('options.html');
    await errand.killBackground();
    expect(await panel.textOf('.follow-up-tab')).toBe('Goes on in: First');
    expect(await startedAt('Quokka two')).toBe(site.url());

    await errand.open(site.url('/next'));
    await panel.press('Use this tab');
    await expect.poll(() => panel.textOf('.follow-up-tab')).toContain('Second');
    expect(await startedAt('Quokka three')).toBe(site.url('/next'));
  });

  test('no failure while it is closed, and brings no notification while it is open', async () => {
    await errand.evaluate(async () => {
      for (const id of Object.keys(await chrome.notifications.getAll())) await chrome.notifications.clear(id);
    });
    const notifications = await watchNotifications(errand);
    const site = await errand.serve('<p>Page');
    const tab = await errand.open(site.url());
    const panel = await errand.openPanel();
    const seen = await errand.start(tab);
    await seen.call('ask_user', { question: 'Which?' });
    await panel.textOf('.card button[aria-disabled=false], .card .hint');
    await expect.poll(() => errand.evaluate(() => chrome.action.getBadgeText({}))).toBe('1');
    expect(await notifications()).toEqual([]);
    await seen.answer({ choice: 'reply', text: 'That' });
    await seen.reply({ status: 401, error: 'No.' });
    await panel.textOf('.ending[data-reason=failed]');

    await errand.closePanel();
    const unseen = await errand.start(site.url());
    await unseen.reply({ status: 401, error: 'No.' });
    await expect.poll(notifications).toEqual([expect.stringContaining(unseen.conversation.id)]);
  });
});
