import { expect, test } from 'vitest';
import { inEachBrowser, inTurn } from '../../support/index.js';
import { ANSWER, addressesOn, deleteOldAddress, finish, TASK, WHOLE_CHORE } from './chore.js';

const APPROVAL = 'section.card[data-kind=approval]';

inEachBrowser('a task from the real panel', (errand) => {
  async function begin(path, steps) {
    const site = await errand.practiceSite();
    errand.model.script = inTurn(...steps);
    await errand.open(site.url(path));
    const panel = await errand.openPanel();
    await panel.send(TASK);
    return { site, panel };
  }

  test('takes nine steps over three pages, and Approve deletes exactly once', async () => {
    const { site, panel } = await begin('/', WHOLE_CHORE);
    expect(await panel.textOf(APPROVAL)).toContain('Save');
    await panel.press('Approve');

    await expect.poll(() => panel.textOf(APPROVAL)).toContain('Old address');
    expect(await panel.textOf(APPROVAL)).toMatch(/localhost/);
    expect(site.writes).toEqual(['POST /settings']);
    await panel.press('Approve');

    expect(await panel.textOf('.ending[data-reason=finished]')).toContain(ANSWER);
    expect(errand.model.requests).toHaveLength(WHOLE_CHORE.length);
    expect(site.writes).toEqual(['POST /settings', 'POST /addresses/delete']);
    expect(site.state.account.newsletter).toBe(false);
    expect(addressesOn(site)).toEqual(['home', 'work']);
  });

  test('Deny deletes nothing, and the model is told', async () => {
    const { site, panel } = await begin('/addresses', [deleteOldAddress, { say: 'I left it.' }]);
    await panel.press('Deny');
    expect(await panel.textOf('.ending[data-reason=replied]')).toContain('I left it.');
    expect(errand.model.requests[1].news).toMatch(/denied/i);
    expect(site.writes).toEqual([]);
  });

  test('Stop deletes nothing', async () => {
    const { site, panel } = await begin('/addresses', [deleteOldAddress, finish]);
    await panel.textOf(APPROVAL);
    await panel.press('Stop');
    await panel.textOf('.ending[data-reason=stopped]');
    expect(errand.model.requests).toHaveLength(1);
    expect(site.writes).toEqual([]);
  });

  test('goes on with the panel closed, and its card waits there', async () => {
    const closeThenRead = () => errand.closePanel().then(() => ['read_page']);
    const { site, panel } = await begin('/addresses', [closeThenRead, deleteOldAddress, finish]);
    await expect.poll(() => errand.model.requests).toHaveLength(2);
    expect(await panel.isOpen()).toBe(false);

    await errand.engine.openPanel(errand.remote.page);
    await panel.press('Approve');
    await panel.textOf('.ending[data-reason=finished]');
    expect(addressesOn(site)).toEqual(['home', 'work']);
  });

  test('a follow-up continues the conversation', async () => {
    const { site, panel } = await begin('/addresses', [{ say: 'Which one is old?' }, deleteOldAddress, finish]);
    await panel.textOf('.ending[data-reason=replied]');
    await panel.send('The one on Mill Road');
    await panel.press('Approve');
    await panel.textOf('.ending[data-reason=finished]');

    const [first, second] = errand.model.requests;
    expect(second.messages.slice(0, first.messages.length)).toEqual(first.messages);
    expect(second.news).toContain('The one on Mill Road');
    expect(addressesOn(site)).toEqual(['home', 'work']);
  });
});
