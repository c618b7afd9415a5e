import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { OpenPage } from './open-page.js';

inEachBrowser("the routine editor's numbers", (errand) => {
  test('a decimal that is typed key by key is saved as it was typed', async () => {
    const routine = { version: 1, name: 'pause', url: 'https://a.test/', steps: [{ type: 'wait' }] };
    await errand.command('saveRoutine', { json: JSON.stringify(routine) });
    const view = await OpenPage.open(errand, 'options.html');
    await view.press('/pause');
    await view.press('Edit', '#sectionRoutines');
    await (await view.find('.sentence')).click();
    await (await view.find('.step-form [type=number]')).type('2.05', { delay: 50 });
    await view.press('Save routine');
    await expect
      .poll(async () => (await errand.command('listRoutines', {})).routines[0].routine.steps[0].seconds)
      .toBe(2.05);
  });
});
