import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { beforeEach, expect, test } from 'vitest';
import { BACKUP_HEADING } from '../../../utils/protocol/history';
import { inEachBrowser } from '../../support/index.js';
import { pastConversation, step } from '../../support/journal.js';
import { OpenPage } from './open-page.js';

const DAY_MS = 86_400_000;
const NOTE = { name: 'note.txt', type: 'text/plain', base64: btoa('Ring Ann') };

inEachBrowser('history', declareTests, { ownBrowser: true });

function declareTests(errand) {
  const titles = async () => (await errand.command('listConversations', {})).listings.map(({ title }) => title);
  beforeEach(() => errand.command('clearHistory', {}));

  async function doTask(task, answer, params) {
    const site = await errand.serve('<h1>Shop</h1>');
    const run = await errand.start(site.url(), { task, ...params });
    await run.finish(answer);
    await run.idle();
    return run;
  }

  async function openHistory() {
    const panel = await OpenPage.emptyPanel(errand);
    await panel.press('History');
    return { panel, rows: () => panel.texts('.listing > .disclosure > :first-child') };
  }

  test('is searched, and a conversation from it is reopened and continued', async () => {
    const run = await doTask('Price the kettle', 'It is 30 at the Café.');
    await doTask('Count the teapots', 'Four.');
    const { panel, rows } = await openHistory();
    await expect.poll(rows).toEqual(['Count the teapots', 'Price the kettle']);
    await panel.keyboard.type('CAFE kettle');
    await expect.poll(rows).toEqual(['Price the kettle']);

    await panel.keyboard.press('Tab');
    await panel.keyboard.press('Enter');
    expect(await panel.text('.ending')).toContain('It is 30');
    await panel.send('And in blue?');
    const request = await errand.model.next();
    expect(request.text).toMatch(/Price the kettle.*And in blue/s);
    await run.until(() => run.eventsOf('run_started').length === 2);
    expect(await titles()).toEqual(['Price the kettle', 'Count the teapots']);
  });

  test('renames, exports, and deletes with the files', async () => {
    const run = await doTask('Read my note', 'Ring **Ann**.', { files: [NOTE] });
    const { panel, rows } = await openHistory();
    await panel.press('More for Read my note');
    await panel.press('Rename');
    await panel.type('Title', '<b>Calls</b>');
    await panel.keyboard.press('Enter');
    await expect.poll(rows).toEqual(['<b>Calls</b>']);

    const markdown = await panel.download(() => panel.press('Export as Markdown'));
    expect(markdown.name).toBe('b-Calls-b.md');
    expect(markdown.text).toMatch(/^# &lt;b\\>Calls.*> Read my note.*Ring \*\*Ann\*\*/s);
    const json = await panel.download(() => panel.press('Export as JSON'));
    expect(JSON.parse(json.text)).toEqual({ title: '<b>Calls</b>', events: run.events });

    await panel.press('Delete');
    await panel.find('.confirm');
    expect(await panel.accessibilityFaults()).toEqual([]);
    await panel.press('Delete for good');
    await expect.poll(rows).toEqual([]);
    const [{ files }] = run.eventsOf('user_message');
    await expect(errand.command('getBlob', files[0])).rejects.toThrow('no longer stored');
    await expect(run.send('More')).rejects.toThrow('no such conversation');
  });

  test('spares a running conversation, and turns the panel away from a deleted one', async () => {
    const run = await errand.start((await errand.serve('Hello')).url(), { task: 'Wait here' });
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    const remove = () => errand.command('deleteConversation', { conversation: run.conversation.id });
    await expect(remove()).rejects.toThrow('still running');
    await errand.command('clearHistory', {});
    expect(await titles()).toEqual(['Wait here']);
    await run.finish();
    await run.idle();
    await remove();
    await panel.find('.welcome');
  });

  test('drops what is older than the user keeps, once that is confirmed, and from then on', async () => {
    const aged = (days) => pastConversation(`${days} days`, { at: Date.now() - days * DAY_MS });
    await errand.restore({ conversations: [aged(29), aged(31)] });
    const view = await OpenPage.open(errand, 'options.html');
    await (await view.control('Keep conversations')).select('30');
    await view.control('Save, and delete those older than 30 days');
    expect(await titles()).toEqual(['29 days', '31 days']);
    await view.press('Save, and delete those older than 30 days');
    await expect.poll(titles).toEqual(['29 days']);

    await errand.restore({ conversations: [aged(40)] });
    await errand.evaluate(() => chrome.alarms.create('tidying', { when: Date.now() }));
    await expect.poll(titles).toEqual(['29 days']);
  });

  test('sweeps away a stored file once it is old and no conversation uses it', async () => {
    const run = await doTask('Read my note', 'Done.', { files: [NOTE] });
    const [{ id: used }] = run.eventsOf('user_message')[0].files;
    await errand.evaluate(storeFiles, { [used]: 0, old: 0, fresh: Date.now() });
    await errand.settings({ keepDays: 30 });
    await expect(errand.command('getBlob', { id: 'old' })).rejects.toThrow('no longer stored');
    for (const id of [used, 'fresh']) expect(await errand.command('getBlob', { id })).toMatchObject({ name: id });
  });

  test('is backed up without keys and secrets, and comes back whole', async () => {
    await errand.profile({}, 'sk-very-private');
    await errand.command('saveSecret', { site: 'a.test', name: 'login', value: 'hunter22' });
    await errand.settings({ instructions: 'Be brief.', blockedSites: ['b.test'] });
    const routine = { version: 1, name: 'look', url: 'https://a.test/', steps: [{ type: 'navigate', to: 'reload' }] };
    await errand.command('saveRoutine', { json: JSON.stringify(routine) });
    const run = await doTask('Log in with hunter22', 'Done.', { files: [NOTE] });
    const view = await OpenPage.open(errand, 'options.html');
    const backup = await view.download(() => view.press('Back up'));
    expect(backup.text).not.toMatch(/sk-very-private|hunter22/);

    await errand.command('clearHistory', {});
    await errand.command('deleteRoutine', routine);
    await errand.settings({ instructions: '', blockedSites: ['c.test'] });
    const pick = (text) => view.pickFile('#history input[type=file]', backup.name, text);
    await pick(backup.text.slice(0, -40));
    expect(await view.text('#history [role=alert]')).toContain('cut short');
    await pick(backup.text);
    expect(await view.text('.restore-preview')).toContain('New conversations: 1.');
    expect(await titles()).toEqual([]);
    await view.press('Restore');
    expect(await view.text('#history .notice.success')).toContain('Conversations added: 1. Routines added: 1.');

    expect(await errand.command('readEvents', { conversation: run.conversation.id })).toEqual({ events: run.events });
    expect(await errand.command('getBlob', run.eventsOf('user_message')[0].files[0])).toEqual(NOTE);
    expect(await errand.command('listRoutines', {})).toMatchObject({ routines: [{ routine }] });
    expect(await errand.command('getSettings', {})).toMatchObject({
      settings: { instructions: 'Be brief.', blockedSites: ['c.test', 'b.test'] },
      keyed: [errand.model.profile.id],
    });
    expect(await errand.restore(backup.text)).toEqual({ conversations: 0, routines: 0 });
  });

  test('shows what a restore would change, and takes only what is ticked', async () => {
    await errand.settings({ mode: 'ask', instructions: 'Mine.' });
    const { settings: before } = await errand.command('getSettings', {});
    const settings = { ...before, mode: 'normal', instructions: 'Theirs.', keepDays: 30 };
    const conversations = [pastConversation('Old', { at: Date.now() - 40 * DAY_MS })];
    const backup = JSON.stringify({ ...BACKUP_HEADING, settings, conversations, routines: [], files: [] });
    const view = await OpenPage.open(errand, 'options.html');
    await view.pickFile('#history input[type=file]', 'backup.json', backup);
    expect(await view.text('.restore-preview')).toMatch(
      /Ask each step → Ask if risky\s+Lets Errand do more.*Mine. → Theirs.\s+Replaces.*For 30 days.*six hours: 1/s,
    );
    expect(await view.accessibilityFaults()).toEqual([]);
    await view.press('Custom instructions', '.restore-preview');
    await view.press('Keep conversations', '.restore-preview');
    await expect.poll(() => view.text('.restore-preview')).not.toContain('six hours');
    await view.press('Restore');
    await view.find('#history .notice.success');
    expect((await errand.command('getSettings', {})).settings).toEqual({ ...before, instructions: 'Theirs.' });
  });

  test('reads a backup that was saved again in a legacy encoding', async () => {
    const settings = { instructions: '항상 한국어로 대답해 주세요' };
    const text = JSON.stringify({ ...BACKUP_HEADING, settings, conversations: [], routines: [], files: [] });
    const bytes = [...createMultibyteEncoder('euc-kr')(text)];
    const url = await errand.evaluate((all) => URL.createObjectURL(new Blob([new Uint8Array(all)])), bytes);
    await errand.command('restoreBackup', { url });
    expect(await errand.command('getSettings', {})).toMatchObject({ settings });
  });

  test('shows a conversation of many pages whole, also after the background has slept', async () => {
    const steps = Array.from({ length: 120 }, (_, index) => step(`c${index}`, 'find', { text: `item ${index}` }));
    await errand.restore({ conversations: [pastConversation('Find them all', { steps })] });
    const { panel } = await openHistory();
    await panel.press('Find them all');
    await panel.control('120 steps');
    await errand.killBackground();
    await panel.send('Once more');
    await expect.poll(() => panel.texts('.message')).toEqual(['Find them all', 'Once more']);
    await panel.control('120 steps');
    await panel.press('Stop');
    await panel.find('.ending[data-reason=stopped]');
  });
}

async function storeFiles(timeById) {
  const opening = indexedDB.open('errand');
  await new Promise((resolve) => opening.addEventListener('success', resolve));
  const blobs = opening.result.transaction('blobs', 'readwrite').objectStore('blobs');
  for (const [id, lastModified] of Object.entries(timeById)) blobs.put(new File([], id, { lastModified }), id);
  await new Promise((resolve) => blobs.transaction.addEventListener('complete', resolve));
  opening.result.close();
}
