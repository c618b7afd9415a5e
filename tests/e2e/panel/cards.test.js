import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { approvalCard, clickOn, journalOf, start } from '../../support/journal.js';
import { OpenPage } from './open-page.js';

const HOSTILE = '<img src=/leak> **Old flat**';

function row(id, label) {
  return `<li>${label} <form method=post action=/delete><input type=hidden name=id value=${id}><button>Delete</button></form>`;
}

inEachBrowser('cards', (errand) => {
  /** A run on a list whose rows can be deleted, and one of our pages showing it. */
  async function startOnList(path = 'sidepanel.html') {
    const rows = [HOSTILE.replace('<', '&lt;'), 'Office', 'Cottage'].map((label, index) => row(index + 1, label));
    const listFrom = (first) => `<ul>${rows.slice(first).join('')}</ul>`;
    const site = await errand.serve({ '/': listFrom(0), 'POST /delete': () => listFrom(site.writes.length) });
    const run = await errand.start(site.url('/'));
    const view = await OpenPage.open(errand, path);
    const deleteRow = (after = 'Old flat') => run.call('click', { ref: run.ref('button', 'Delete', { after }) });
    return { site, run, view, deleteRow };
  }

  test.each(['sidepanel.html', 'popup.html'])(
    'in %s, show the facts as text and are approved by keyboard',
    async (path) => {
      const { site, run, view, deleteRow } = await startOnList(path);
      await deleteRow();
      const card = await view.text('.card');
      for (const fact of ['may delete', 'Click “Delete”', HOSTILE, site.url('/delete')]) expect(card).toContain(fact);
      expect(await view.text('.unseen[role=status]')).toContain('Approve this step? · Click “Delete”');
      await view.control('Approve');
      expect(await view.accessibilityFaults()).toEqual([]);

      await view.keyboard.press('Tab');
      await view.keyboard.press('Enter');
      await run.until(() => run.eventsOf('call_result').length === 1);
      expect(site.writes).toHaveLength(1);
      expect(await view.page.evaluate(() => document.activeElement.id)).toBe('task');
    },
  );

  test('show what is left of a count, which can be revoked', async () => {
    const { site, run, view, deleteRow } = await startOnList();
    await deleteRow();
    await run.approve({ count: 5 });
    expect(await view.text('.open-approvals')).toContain('4 left');
    await (await view.control('Revoke')).click();
    await run.until(() => run.eventsOf('approval_revoked').length === 1);
    await deleteRow('Office');
    await run.deny();
    expect(site.writes).toHaveLength(1);
  });

  test('are not answered by keys meant for the task box, and can be denied with an instruction', async () => {
    const { site, run, view, deleteRow } = await startOnList();
    await deleteRow();
    await view.control('Approve');
    await view.keyboard.press('Enter');
    await view.keyboard.type(' yes y');
    expect(await view.value('Task')).toBe('yes y');

    await view.press('Do instead…');
    await view.type('What should Errand do instead?', 'Keep that one');
    await view.keyboard.press('Enter');
    await run.until(() => run.results[0]?.includes('Keep that one'));
    expect(await view.text('.step[data-state=denied]')).toContain('You said “Keep that one”');

    await deleteRow();
    await view.control('Approve');
    await view.keyboard.type('!');
    expect(await view.value('Task')).toBe('yes y!');
    expect(run.conversation.openCards).toHaveLength(1);
    expect(site.writes).toEqual([]);
  });

  test('ignore a press in their first moment, and the second half of a double click', async () => {
    const { site, run, view, deleteRow } = await startOnList();
    await view.page.evaluate(() => {
      const observer = new MutationObserver(() => {
        const approve = document.querySelector('.card .primary');
        if (approve) observer.disconnect();
        approve?.click();
      });
      observer.observe(document.body, { childList: true, subtree: true });
    });
    await deleteRow();
    const approve = await view.control('Approve');
    await approve.evaluate((button) => button.dispatchEvent(new MouseEvent('click', { detail: 2 })));
    await view.press('Deny');
    await run.until(() => run.eventsOf('call_result')[0]);
    expect(run.eventsOf('card_closed').map(({ answer }) => answer.choice)).toEqual(['deny']);
    expect(site.writes).toEqual([]);
  });

  test('approve a stated count, and the ending lists what changed', async () => {
    const { site, run, view, deleteRow } = await startOnList();
    await deleteRow();
    await view.type('How many steps to approve', '2');
    await view.press('Approve 2 like this');
    await run.until(() => run.results[0]);
    await run.settle();
    await deleteRow('Office');
    await deleteRow('Cottage');
    expect(await run.card()).toMatchObject({ kind: 'approval' });
    await view.press('Deny');
    await run.until(() => run.results[0]);
    await run.finish();
    expect(site.writes).toHaveLength(2);
    await view.find('.changes');
    expect(await view.texts('.changes li')).toEqual([
      expect.stringContaining('Old flat'),
      expect.stringContaining('Office'),
    ]);
  });

  test('that wait together come one at a time, with hidden fields folded away', async () => {
    const fields = [
      { name: 'token', value: 'abc', hidden: true },
      { name: 'wikitext', label: 'Page text', value: 'Hello' },
    ];
    const form = {
      method: 'post',
      action: 'https://shop.example/',
      fields,
      submitter: 'Save',
      isSearch: false,
      secrets: [],
    };
    const save = { kind: 'act', moves: [...clickOn('Erase history').moves, { ...clickOn('Save').moves[0], form }] };
    const cards = [approvalCard('first', 'a', save), approvalCard('second', 'b', clickOn('Publish'))];
    const view = await OpenPage.panelShowing(errand, journalOf(start('Edit'), cards));
    const card = await view.text('.card');
    expect(card).toMatch(/1 more waiting.*Erase history.*Save.*Page text Hello/s);
    expect(card).not.toContain('token');
    await view.press('Hidden fields: 1');
    expect(await view.text('.hidden-fields p')).toBe('token abc');

    await view.press('Deny');
    await expect.poll(() => view.text('.card')).toContain('Click “Publish”');
    await view.press('Deny');
    await expect.poll(() => view.texts('.card')).toEqual([]);
  });

  test('ask a question, continue past a limit, and pause', async () => {
    await errand.settings({ limits: { steps: 2 } });
    const { run, view } = await startOnList();
    await run.call('ask_user', { question: 'Which size?', choices: ['Small', 'Large'] });
    await view.press('Large');
    await run.until(() => run.results[0]?.includes('Large'));

    await run.call('ask_user', { question: 'Which colour?' });
    await view.find('.card[data-kind=question]');
    await view.send('Blue');
    expect(await view.text('.card[data-kind=limit]')).toContain('Step limit reached');
    expect(await view.text('.status')).toContain('2/2 steps');
    await view.press('Continue');
    await expect.poll(() => view.text('.status')).toContain('0/2 steps');
    expect((await errand.model.next()).text).toContain('Blue');

    await view.press('Pause');
    expect(await view.text('.card')).toContain('Pausing');
    await view.press('Stop here');
    await view.find('.ending[data-reason=stopped]');
  });
});
