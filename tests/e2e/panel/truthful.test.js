import { expect, test } from 'vitest';
import { inEachBrowser, serveModel } from '../../support/index.js';
import { OpenPage } from './open-page.js';

const WORKS = () => ({ calls: [['finish', { answer: 'OK' }]] });

inEachBrowser('what the panel says', (errand) => {
  const stored = async () => (await errand.command('getSettings', {})).settings;

  test('is "Pausing" until the step under way has ended, and that a card expired is not that it was denied', async () => {
    const site = await errand.serve({ '/': '<input aria-label=Note><form method=post><button>Delete</button></form>' });
    const run = await errand.start(site.url());
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    await panel.press('Pause');
    await panel.shows('.card', 'Pausing');
    expect(await panel.text('main')).not.toContain('The page is yours');
    expect(await panel.accessibilityFaults()).toEqual([]);
    await run.call('fill', { fields: [{ ref: run.ref('textbox', 'Note'), value: 'late' }] });
    await panel.shows('.card', /Paused\s+The page is yours/);
    expect(await run.page.$eval('input', ({ value }) => value)).toBe('');
    await run.approve();

    await run.call('click', { ref: run.ref('button', 'Delete') });
    await run.card();
    await run.page.goto(site.url('/?again'));
    await panel.shows('.step[data-state=expired]', 'the card expired');
    await panel.press('Click “Delete”');
    await panel.shows('.step-details', 'Click “Delete” · the card expired');
    expect((await panel.texts('.step > .disclosure')).join()).not.toContain('Denied');
  });

  test('names the model that is called, and tells models of one name apart', async () => {
    const other = await serveModel();
    for (const [id, model] of [
      ['b', 'large'],
      ['c', 'large'],
    ]) {
      await errand.command('saveProfile', { profile: { ...other.profile, id, model }, activate: false });
    }
    const panel = await OpenPage.emptyPanel(errand);
    await panel.find('header option');
    expect(await panel.texts('header option')).toEqual([
      'Scripted · scripted',
      'Scripted · large (1)',
      'Scripted · large (2)',
    ]);

    await panel.send('Anything');
    await errand.model.next();
    await errand.settings({ activeProfile: 'b' });
    await panel.shows('.long-wait', /Waiting for scripted to answer: \d+ s/);
    expect(await panel.texts('header select:disabled option')).toEqual(['Scripted · scripted']);
    expect(await panel.accessibilityFaults()).toEqual([]);
    await panel.press('Stop');
    expect(await panel.value('Model')).toBe('b');
    await other.close();
  });

  test('of a key holds for that key alone, and saving tests it without choosing the model', async () => {
    const { model } = errand;
    Object.assign(model, { key: 'right', script: WORKS });
    await errand.command('saveProfile', { profile: { ...model.profile, id: 'b', name: 'Spare' }, activate: false });
    const view = await OpenPage.open(errand, 'options.html');
    const KEY = 'API key (if the server needs one)';
    await view.press('Edit Spare');
    await view.type(KEY, 'right');
    await view.press('Test');
    await view.shows('.profile-form', 'works');
    await view.type(KEY, 'wrong');
    expect(await view.text('.profile-form')).not.toContain('works');

    await view.press('Save', '.profile-form');
    await view.shows('.profile-form [role=alert]', 'refused the API key');
    await view.control('Save anyway');
    expect((await errand.command('getSettings', {})).keyed).toEqual([]);
    expect(await view.accessibilityFaults()).toEqual([]);
    await view.type(KEY, 'right');
    await view.press('Save', '.profile-form');
    await view.control('Edit Spare');
    expect(await errand.command('getSettings', {})).toMatchObject({
      keyed: ['b'],
      settings: { activeProfile: 'scripted' },
    });

    await view.press('Edit Spare');
    await view.press('Delete this model and its key');
    await view.press('Cancel', '.confirm');
    expect((await stored()).profiles).toHaveLength(2);
    await view.press('Delete this model and its key');
    await view.press('Delete for good');
    await expect.poll(async () => (await stored()).profiles).toHaveLength(1);
  });

  test('of a site or a blocked word is what will be matched', async () => {
    const view = await OpenPage.open(errand, 'options.html');
    async function enter(name, text) {
      await view.type(name, text);
      await view.keyboard.press('Enter');
    }
    await enter('Blocked sites', 'mybank');
    await view.shows('#sectionSites [role=alert]', '"mybank" is not a site');
    await enter('Blocked words', 'confiden*');
    await view.shows('#sectionGuardrails [role=alert]', 'between slashes');
    await enter('Allowed sites', 'mail.example.com');
    await view.shows('.confirm', 'mail.example.com counts as example.com');
    expect(await stored()).toMatchObject({ grantedSites: [], blockedSites: [], guardrails: { blockedPatterns: [] } });
    expect(await view.accessibilityFaults()).toEqual([]);
    await view.press('Add all of example.com');
    await expect.poll(stored).toMatchObject({ grantedSites: ['example.com'] });

    await errand.command('saveSecret', { site: 'example.com', name: 'pin', value: '4711' });
    await view.press('Remove pin (example.com)');
    await view.press('Delete for good', '#sectionSecrets');
    await expect.poll(() => errand.command('getSettings', {})).toMatchObject({ secrets: [] });
  });

  test('on a card has the whole width of a narrow panel', async () => {
    const site = await errand.serve(
      '<form method=post><input name=to aria-label=To value=Ann><button>Send</button></form>',
    );
    const run = await errand.start(site.url());
    await run.call('click', { ref: run.ref('button', 'Send') });
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    await panel.page.setViewport({ width: 320, height: 600 });
    await panel.control('Approve');
    expect(await panel.page.$eval('.facts > dd:last-child', ({ offsetWidth }) => offsetWidth)).toBeGreaterThan(250);
    expect(await panel.page.$eval('.card-body', (body) => body.scrollHeight - body.clientHeight)).toBe(0);
    expect(await panel.accessibilityFaults()).toEqual([]);
  });

  test('at a limit is what Continue would allow', async () => {
    await errand.settings({ limits: { steps: 2 } });
    const run = await errand.start((await errand.serve('<p>Nothing')).url());
    await run.call('find', { text: 'one' });
    await run.call('find', { text: 'two' });
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    await panel.shows('.card', /up to 2 more steps\.\s+So far: 2 steps · \d+ s · no change saved/);
    expect(await panel.accessibilityFaults()).toEqual([]);
  });
});
