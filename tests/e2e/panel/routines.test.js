import { expect, test } from 'vitest';
import { inEachBrowser, inTurn } from '../../support/index.js';
import { OpenPage } from './open-page.js';

const FORM = '<form method=post action=/add><label>Guest <input name=guest></label><button>Save</button></form>';

inEachBrowser('routines in the panel', (errand) => {
  const saved = async () => (await errand.command('listRoutines', {})).routines;

  test('a run is saved, and repeated as a batch with no model', async () => {
    const site = await errand.serve({ '/': FORM, 'POST /add': '<p>Added</p>' });
    const run = await errand.start(site.url('/'), { approveAll: true });
    await run.call('fill', { fields: [{ ref: run.ref('textbox', 'Guest'), value: 'Ada' }], submit: true });
    await run.finish();
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    await panel.press('Save as routine');
    await panel.type('Routine name', 'add-guest');
    await panel.type('Input 1', 'who');
    expect(await panel.text('.outline')).toMatch(/Set “Guest” to “\$\{who\}”/);
    expect(await panel.accessibilityFaults()).toEqual([]);
    await panel.press('Save routine');
    await panel.find('.notice.success');

    await errand.command('deleteProfile', { id: errand.model.profile.id });
    await panel.press('New conversation');
    await panel.control('/add-guest');
    await panel.type('Task', '/gue');
    expect(await panel.text('[role=option][aria-selected=true]')).toContain('/add-guest');
    await panel.keyboard.press('Enter');
    expect(await panel.text('.input-hint')).toBe('Inputs: who="Ada"');
    await panel.pickFile('input[type=file]', 'guests.csv', 'who\nBo\nCy\n');
    await panel.keyboard.press('Enter');

    await panel.find('.card');
    await panel.page.bringToFront();
    expect(await panel.text('.batch')).toMatch(/Rows\s+0 \/ 2/);
    expect(await panel.text('.step[data-state=waiting]')).toContain('Routine step 1 · row 1');
    await panel.press('Approve 2 like this');
    expect(await panel.text('.ending')).toMatch(/add-guest-results\.csv.*no model involved/s);
    expect(site.writes.map(({ body }) => body)).toEqual(['guest=Ada', 'guest=Bo', 'guest=Cy']);
  });

  test('a repair is saved over the routine', async () => {
    const site = await errand.serve('<button onclick="out.textContent = 2">Onward</button><p id=out>1</p>');
    const steps = [{ type: 'click', target: { role: 'button', name: 'Next' } }];
    const json = JSON.stringify({ version: 1, name: 'turn', url: site.url(), steps });
    await errand.command('saveRoutine', { json });
    errand.model.script = inTurn(
      (seen) => ['click', { ref: seen.ref('button', 'Onward') }],
      ['finish', { answer: 'OK' }],
    );
    await errand.follow((await errand.command('runRoutine', { json })).conversation).ended();
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    await panel.press('Save the repair');
    await panel.press('Save routine');
    await expect.poll(saved).toMatchObject([{ routine: { name: 'turn', steps: [{ target: { name: 'Onward' } }] } }]);
  });

  test('settings import, export, edit, schedule and delete one, and refuse a bad file', async () => {
    const steps = [{ type: 'repeat', max: 3, until: { text: 'End' }, steps: [{ type: 'scroll', direction: 'down' }] }];
    const routine = { version: 1, name: 'read-on', url: 'http://localhost/', steps };
    const view = await OpenPage.open(errand, 'options.html');
    const importFile = (content) =>
      view.pickFile('#sectionRoutines input[type=file]', 'r.json', JSON.stringify(content));
    await importFile({ ...routine, steps: [{ type: 'scroll' }] });
    expect(await view.text('#sectionRoutines [role=alert]')).toContain('direction');
    await importFile(routine);
    await view.press('/read-on');
    expect(await view.text('.routine > div > div > .outline')).toMatch(
      /Repeat until the page has “End” \(3 at most\):\s+Scroll down/,
    );

    expect(JSON.parse((await view.download(() => view.press('Export'))).text)).toMatchObject(routine);

    await view.press('Edit');
    await view.press('Edit the steps as JSON');
    await view.type('Routine file (JSON)', '{oops');
    await view.press('Save routine');
    expect(await view.text('.routine-form [role=alert]')).toContain('line 1');
    await view.press('Cancel');
    await view.press('Discard');

    await (await view.control('Shortcut')).select('2');
    await (await view.control('Schedule')).select('weekly');
    await view.press('Sun');
    await view.press('Save shortcut and schedule');
    const schedule = { kind: 'weekly', time: '09:00', days: [1, 2, 3, 4, 5, 6] };
    await expect.poll(saved).toMatchObject([{ routine, slot: 2, schedule }]);
    await expect.poll(() => view.text('.routine > .disclosure')).toContain('Slot 2 · Next run');
    expect(await view.accessibilityFaults()).toEqual([]);

    await view.press('Delete', '.routine');
    await view.press('Delete for good');
    await expect.poll(() => view.texts('.routine')).toEqual([]);
  });
});
