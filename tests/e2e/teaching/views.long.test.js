import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { OpenPage } from '../panel/open-page.js';
import { approveToEnd, example, INN, play } from '../routines/inn.js';
import { collectedBy } from './office.js';
import { Teacher } from './teacher.js';

const PANEL = { width: 320, height: 600 };
const DEVTOOLS = readFileSync(new URL('../../unit/teaching/devtools.json', import.meta.url), 'utf8');

/** What axe-core finds, and anything that sticks out sideways. */
async function faultsOf(view) {
  const isTooWide = () =>
    [...document.querySelectorAll('html, .scroller')].some((box) => box.scrollWidth > box.clientWidth);
  return [...(await view.accessibilityFaults()), ...((await view.page.evaluate(isTooWide)) ? ['too wide'] : [])];
}

async function shotOf(page) {
  await page.bringToFront();
  return `<img src="data:image/png;base64,${await page.screenshot({ encoding: 'base64' })}" style="outline: 1px solid #bbb">`;
}

inEachBrowser('the recorder and the editor', (errand) => {
  test('fit 320 px with no finding of axe-core, and a step is moved by keys alone', async () => {
    const me = await Teacher.at(errand, (await errand.practiceSite()).url('/addresses'));
    const { panel, page } = me;
    await Promise.all([page.setViewport({ ...PANEL, width: 400 }), panel.page.setViewport(PANEL)]);
    await me.record();
    await me.type('[name=label]', 'Cottage');
    await me.type('[name=street]', '3 Dune Walk');
    await me.type('[name=city]', 'Seaholm');
    await me.follow('form.card button');
    await expect.poll(() => panel.text('.outline')).toContain('was added');
    const shots = [await shotOf(page), await shotOf(panel.page)];
    expect(await faultsOf(panel)).toEqual([]);
    await me.stop();
    await panel.type('Routine name', 'add-address');
    shots.push(await shotOf(panel.page));
    if (process.env.ERRAND_PICTURE) {
      await page.bringToFront();
      await page.setViewport({ width: 1080, height: 620 });
      await page.goto('about:blank');
      await page.setContent(
        `<body style="margin: 10px; display: flex; gap: 10px; align-items: start">${shots.join('')}`,
      );
      await page.screenshot({ path: process.env.ERRAND_PICTURE });
      await panel.page.bringToFront();
    }

    await panel.page.focus('.sentence');
    for (const key of ['Enter', 'Tab', 'Tab', 'Enter', 'Enter']) await panel.keyboard.press(key);
    expect((await me.sentences()).map((sentence) => sentence.split(/[“”]/)[1])).toEqual([
      'Street',
      'City',
      'Label',
      'Add address',
    ]);
    for (const kind of ['read', 'collect', 'repeat', 'if']) {
      await me.addStep(kind);
      expect(await faultsOf(panel)).toEqual([]);
    }
  });

  test('a DevTools recording is imported under a free name, and replays', async () => {
    const site = await errand.serve(INN);
    await errand.command('saveRoutine', {
      json: JSON.stringify({ ...example('add-guest', site), name: 'add-a-guest' }),
    });
    const view = await OpenPage.open(errand, 'options.html');
    await view.pickFile(
      '#sectionRoutines input[type=file]',
      'flow.json',
      DEVTOOLS.replaceAll('https://inn.example/', site.url()),
    );
    expect(await view.text('.routine-form .notice')).toMatch(/Step 11 \(click\) was left out.*add-a-guest-2/s);
    await view.type('Routine name', 'flow');
    await view.press('Save routine');
    await view.control('/flow');
    const { conversation } = await errand.command('send', { tabId: -1, text: '/flow guest=Bo' });
    expect(await approveToEnd(errand.follow(conversation))).toMatchObject({ reason: 'finished' });
    expect(site.writes.map(({ body }) => body)).toEqual(['guest=Bo&room=007']);
  });

  test('the manual’s reading steps', async () => {
    const run = await play(errand, example('count-bookings', await errand.serve(INN)));
    expect(await approveToEnd(run)).toMatchObject({ answer: 'Saved page 1 of the bookings.' });
    expect(await collectedBy(errand, run)).toHaveLength(4);
  });
});
