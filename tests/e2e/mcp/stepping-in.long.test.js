import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { inEachOwnBrowser } from '../../mcp/own-browser.js';
import { waitFor } from '../../support/index.js';

const NOTES = `<title>Notes</title><label>Title <input></label>
  <button onclick="fetch('/notes/4', { method: 'DELETE' })">Delete</button>`;
const DELETE = { type: 'click', target: { role: 'button', name: 'Delete' } };

inEachOwnBrowser("the user steps into a client's work", (user) => {
  async function deleteEnded(conversation) {
    await conversation.until(() => conversation.ending && !conversation.live.busy);
    for (const run of user.runs.splice(0)) run.conversation.close();
    await user.command('deleteConversation', { conversation: conversation.id });
  }

  test('a message at a limit card comes in place of the next call', async () => {
    const site = await user.serve(NOTES);
    const agent = await user.agentAt(site.url(), { name: 'Limited' });
    await user.runs.at(-1).conversation.stop();
    const { limits } = (await user.command('getSettings', {})).settings;
    await user.settings({ limits: { ...limits, steps: 1 } });
    await Promise.all([agent.do('read_page'), user.answer('approve')]);

    const { conversation, kind } = await user.card();
    expect(kind).toBe('limit');
    const next = agent.call('navigate', { to: site.url('/next') });
    const { tabId } = await user.open(site.url());
    await user.command('send', { conversation: conversation.id, tabId, text: 'Stay there.' });
    for (const { id } of conversation.openCards) await conversation.answer(id, { choice: 'approve' });
    expect((await next).text).toMatch(/Stay there.*Skipped/s);
  });

  test('after Stop on its routine, it must ask again', async () => {
    const site = await user.serve(NOTES);
    const json = JSON.stringify({ version: 1, name: 'tidy', url: site.url(), steps: [DELETE] });
    await user.command('saveRoutine', { json });
    const agent = await user.agentAt(site.url());
    const running = agent.call('run_routine', { name: 'tidy' });
    await (await user.card()).conversation.stop();
    expect((await running).text).toContain('Stopped');
    const [, card] = await Promise.all([agent.do('read_page'), user.answer('approve')]);
    expect(card.cause).toBe('client');
    await agent.do('read_page');
  });

  test('deleting its conversation neither locks it out nor undoes Stop', async () => {
    const site = await user.serve(NOTES);
    const agent = await user.agent({ name: 'Kept out' });
    const navigate = () => agent.call('navigate', { to: site.url() });
    let [, card] = await Promise.all([navigate(), user.answer('deny')]);
    for (let round = 0; round < 2; round++) {
      await card.conversation.stop();
      await deleteEnded(card.conversation);
      const navigating = navigate();
      card = await user.answer('approve');
      expect(card.cause).toBe('client');
      expect((await navigating).text).toContain('Notes');
    }
  });

  test('`errand task --connect` gives the result file after Ctrl-C, a lost link or the last row', async () => {
    const site = await user.serve(NOTES);
    await user.settings({ grantedSites: ['localhost'] });
    const steps = [{ type: 'navigate', to: `${site.url()}?note={{note}}` }, DELETE];
    const routine = { version: 1, name: 'clear', url: site.url(), inputs: [{ name: 'note' }], steps };
    writeFileSync(join(user.home, 'clear.json'), JSON.stringify(routine));
    writeFileSync(join(user.home, 'notes.csv'), 'note\nMilk\nTea\n');
    const [program, ...words] = [...user.errand, ...'task --connect --routine clear.json --csv notes.csv'.split(' ')];

    for (const [end, code, file, rows] of [
      [(child) => child.kill('SIGINT'), 130, 'clear-results.csv', /Milk,done.*Tea,not run/s],
      [() => user.answer('approve'), 0, 'clear-results (2).csv', /Milk,done.*Tea,done/s],
      [() => user.killBackground(), 1, 'clear-results (3).csv', /Milk,done.*Tea,unknown/s],
    ]) {
      const child = spawn(program, words, { env: user.env, cwd: user.home });
      onTestFinished(() => child.kill());
      const exited = once(child, 'exit');
      let stderr = '';
      child.stderr.on('data', (text) => {
        stderr += text;
      });
      while ((await user.answer('approve')).kind !== 'approval');
      // The command has heard of the second row's card.
      await waitFor(
        () => /routine +click.*Answer in/s.test(stderr),
        () => stderr,
      );
      await user.card();
      await end(child);
      expect((await exited)[0], stderr).toBe(code);
      expect(readFileSync(join(user.home, file), 'utf8')).toMatch(rows);
    }
  });
});
