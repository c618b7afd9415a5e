import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { OpenPage } from '../panel/open-page.js';
import { example } from './inn.js';
import { register, SCRIPTED } from './register.js';

inEachBrowser('a batch in the panel', (errand) => {
  test('is previewed, mapped, stopped and run to its end', async () => {
    const server = register();
    const site = await errand.serve(server.routes(SCRIPTED));
    await errand.command('saveRoutine', { json: JSON.stringify(example('add-guests', site)) });
    const panel = await OpenPage.emptyPanel(errand);
    await panel.type('Task', '/add-guests ');
    await panel.pickFile('input[type=file]', 'guests.csv', 'Guest;Zimmer;Nights\nAnn;007;2\nBo;012;3\nTotal;;5\n');
    expect(await panel.text('.batch-preview')).toMatch(/Rows to run: 2.*Ann\s+Bo.*Row 4 looks like a total/s);
    expect(await panel.accessibilityFaults()).toEqual([]);
    await panel.keyboard.press('Enter');
    expect(await panel.text('.composer [role=alert]')).toContain('no column for room');
    await (await panel.control('Column for room')).select('1');
    await expect.poll(() => panel.text('.batch-preview table')).toMatch(/007\s+012/);
    await panel.press('Send');

    await panel.find('.card');
    await panel.page.bringToFront();
    await panel.press('Approve');
    await expect.poll(() => panel.text('.card')).toContain('Bo');
    await panel.press('Stop');
    expect(await panel.text('.batch-ending')).toContain('Of 2 rows: 1 done, 1 not run');
    const { text } = await panel.download(() => panel.press('add-guests-results.csv'));
    expect(text).toMatch(
      /^Guest;Zimmer;Nights;status;detail\r\nAnn;007;2;done;\r\nBo;012;3;not run;\r\nTotal;;5;not run;/,
    );

    await panel.press('Run the remaining rows');
    await panel.find('.card');
    await panel.page.bringToFront();
    await panel.press('Approve');
    await expect.poll(() => panel.text('.ending')).toContain('Of 2 rows: 2 done');
    expect(site.writes.map(({ body }) => body)).toEqual(['guest=Ann&room=007', 'guest=Bo&room=012']);
  });
});
