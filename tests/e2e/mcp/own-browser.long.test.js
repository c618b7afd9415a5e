import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { inEachOwnBrowser } from '../../mcp/own-browser.js';
import { inTurn, waitFor } from '../../support/index.js';

const NOTES = `<title>Notes</title><label>Title <input></label>
  <button onclick="fetch('/notes/4', { method: 'DELETE' })">Delete</button>`;
const DIARY = '<title>Diary</title><p>Private thoughts</p>';

inEachOwnBrowser('a client of the running browser', (user) => {
  const sockets = join(user.home, '.errand/sockets');
  const failure = (pattern) => ({ isError: true, text: expect.stringMatching(pattern) });

  /** Speaks on the socket of the host that this test's browser started, as a program other than ours could. */
  function rawClient(client) {
    const socket = connect(join(sockets, readdirSync(sockets)[0]));
    onTestFinished(() => socket.destroy());
    const lines = [];
    createInterface({ input: socket }).on('line', (line) => lines.push(JSON.parse(line)));
    let latest = 0;
    async function request(command, params, more) {
      const id = ++latest;
      socket.write(`${JSON.stringify({ id, request: { client, command, params, ...more } })}\n`);
      return (await waitFor(() => lines.find((line) => line.id === id))).reply;
    }
    return { socket, lines, request };
  }

  test('gets nothing before the user agrees in the panel, and is granted no site unasked', async () => {
    const site = await user.serve(NOTES);
    const panel = await user.openPanel();
    const agent = await user.agent({ name: 'Newcomer' });
    const refused = agent.call('navigate', { to: site.url() });
    expect(await panel.textOf('.card')).toContain('Newcomer');
    await panel.press('Keep it out');
    expect(await refused).toMatchObject(failure(/did not let/));
    expect(site.requests).toEqual([]);

    await Promise.all([agent.do('navigate', { to: site.url() }), panel.press('Let it in')]);
    expect(await panel.textOf('.status-name')).toBe('Newcomer');
    expect((await user.command('getClients', {})).allowed).toContain('Newcomer');
    const [tab] = await user.evaluate(() => chrome.tabs.query({ title: 'Notes' }));
    expect(tab.active).toBe(false);
    expect(tab.groupId).not.toBe(-1);

    const fill = () => agent.do('fill', { fields: [{ ref: agent.ref('textbox', 'Title'), value: 'Milk' }] });
    expect((await Promise.all([fill(), user.answer('approve')]))[1].concerns).toEqual(['new-site']);
    const remove = () => agent.call('click', { ref: agent.ref('button', 'Delete') });
    expect((await Promise.all([remove(), user.answer('deny')]))[0]).toMatchObject(failure(/denied/));
    expect(site.writes).toEqual([]);
    await Promise.all([remove(), user.answer('approve')]);
    expect(site.writes).toHaveLength(1);

    // After Stop, and after the user has removed it, it must ask again.
    const { conversation } = user.runs.at(-1);
    for (const end of [() => conversation.stop(), () => user.command('forgetClient', { name: 'Newcomer' })]) {
      await end();
      await conversation.until(() => conversation.ending);
      const [text, card] = await Promise.all([agent.do('find', { text: 'Delete' }), user.answer('approve')]);
      expect(card.cause).toBe('client');
      expect(text).toContain('textbox "Title"');
    }
  });

  test('cannot approve, change a setting, or read a secret or what is not its own', async () => {
    const site = await user.serve({ '/': NOTES, '/diary': DIARY });
    await user.settings({ grantedSites: ['localhost'] });
    await user.command('saveSecret', { site: 'localhost', name: 'word', value: 'open-sesame' });
    const diary = await user.open(site.url('/diary'));
    const files = [{ name: 'mine.txt', type: 'text/plain', base64: btoa('Private file') }];
    const own = await user.start(diary, { files });
    await own.finish();
    const [file] = own.conversation.events.find(({ type }) => type === 'user_message').files;

    const agent = await user.agentAt(site.url());
    await agent.do('fill', { fields: [{ ref: agent.ref('textbox', 'Title'), value: '{{word}}' }] });
    await agent.do('read_page');
    await agent.do('run_script', { code: 'return [...(await read_page({})).text].join(" ")' });
    await agent.do('tabs', { action: 'list' });
    expect(await agent.call('tabs', { action: 'switch', tab: diary.tabId })).toMatchObject(failure(/no such tab/));
    expect(agent.heard).not.toMatch(/sesame|s e s a m e|Diary|Private/);

    const removing = agent.call('click', { ref: agent.ref('button', 'Delete') });
    const { conversation, id } = await user.card();
    const approval = { conversation: conversation.id, card: id, answer: { choice: 'approve' } };
    const raw = rawClient('Test agent');
    for (const [command, params] of [
      ['answer', approval],
      ['saveSettings', { changes: { mode: 'normal' } }],
      ['getSettings', {}],
      ['relayClient', { request: {}, allowedSites: [] }],
      ['call', { name: 7 }],
      ['watch', { conversation: own.conversation.id }],
      ['watch', { conversation: conversation.id }],
      ['getFile', { id: file.id }],
    ]) {
      expect(await raw.request(command, params, { continues: own.conversation.id }), command).toHaveProperty('error');
    }
    expect(conversation.openCards).toHaveLength(1);
    await user.answer('deny');
    await removing;
    expect(site.writes).toEqual([]);

    // A message of the user's comes before the next call, and may attach a tab.
    const message = { tabId: diary.tabId, text: 'Look here.', attachedTabs: [diary.tabId] };
    await user.command('send', { conversation: conversation.id, ...message });
    expect(await agent.call('read_page')).toMatchObject(failure(/Look here.*Skipped/s));
    expect(await agent.do('tabs', { action: 'switch', tab: diary.tabId })).toContain('Private thoughts');

    const stranger = rawClient('Stranger');
    for (const command of ['listRoutines', 'call', 'startTask']) {
      const params = { name: 'read_page', arguments: '{}', url: site.url(), task: 'Read.' };
      expect(await stranger.request(command, params)).toEqual({ asking: expect.anything() });
    }
    const asked = await user.card();
    stranger.socket.write('not json\n');
    await asked.conversation.until(() => asked.conversation.openCards.length === 0);
    expect((await user.command('getClients', {})).allowed).not.toContain('Stranger');
  });

  test('is reached by a private socket, and not from a page', async () => {
    expect(statSync(sockets).mode & 0o777).toBe(0o700);
    expect(statSync(join(sockets, readdirSync(sockets)[0])).mode & 0o777).toBe(0o600);
    const { page, tabId } = await user.open((await user.serve(NOTES)).url());
    expect(await page.evaluate(() => (globalThis.browser ?? globalThis.chrome)?.runtime === undefined)).toBe(true);
    // Nor from a page that had taken over our own script in it.
    const [{ result }] = await user.evaluate((tabId) => {
      async function func() {
        const params = { request: { client: 'Page', command: 'listRoutines' }, allowedSites: [] };
        // Firefox has the function there, and refuses the call.
        const port = chrome.runtime.connectNative?.('errand.clients');
        const reachesHost = new Promise((resolve) => {
          port?.onMessage.addListener(() => resolve(true));
          port?.onDisconnect.addListener(() => resolve(false));
        });
        return [
          Boolean(port && (await reachesHost)),
          await chrome.runtime.sendMessage({ command: 'relayClient', params }),
        ];
      }
      return chrome.scripting.executeScript({ target: { tabId }, func });
    }, tabId);
    expect(result).toMatchObject([false, { error: { key: 'notOurPage' } }]);
  });

  test('withdraws its card when it cancels or leaves, while another client works on', async () => {
    const site = await user.serve({ '/': NOTES, '/diary': DIARY });
    await user.settings({ grantedSites: ['localhost'] });
    const agent = await user.agentAt(site.url());
    const other = await user.agentAt(site.url('/diary'), { name: 'Other' });
    const click = ['click', { ref: agent.ref('button', 'Delete') }];
    const script = [
      'run_script',
      { code: 'await click({ ref: /\\[(\\w+)\\] button/.exec((await read_page({})).text)[1] })' },
    ];
    const cancelling = new AbortController();
    const again = new AbortController();

    for (const [call, signal, withdraw] of [
      [click, cancelling.signal, () => cancelling.abort()],
      [script, again.signal, () => again.abort()],
      [script, undefined, () => agent.close()],
    ]) {
      const sending = agent.send(...call, { signal }).catch(() => 'withdrawn');
      const { conversation } = await user.card();
      expect(await other.do('tabs', { action: 'list' })).not.toContain('Notes');
      await withdraw();
      expect(await sending).toBe('withdrawn');
      await conversation.until(() => conversation.openCards.length === 0);
    }
    expect(site.writes).toEqual([]);
  });

  test("runs the user's routine, and `errand task --connect` a task and a routine", async () => {
    const site = await user.serve(NOTES);
    const steps = [{ type: 'click', target: { role: 'button', name: 'Delete' } }];
    const inputs = [{ name: 'note', default: 'Private default' }];
    const json = JSON.stringify({ version: 1, name: 'tidy', url: site.url(), inputs, steps });
    await user.command('saveRoutine', { json });
    const panel = await user.openPanel();
    const agent = await user.agentAt(site.url());
    expect(JSON.parse(await agent.do('list_routines')).inputs).toEqual([{ name: 'note', isRequired: false }]);
    // The panel shows the client's own run, and must turn to the routine's card.
    await Promise.all([agent.do('run_routine', { name: 'tidy' }), panel.press('Approve')]);
    expect(site.writes).toHaveLength(1);

    writeFileSync(join(user.home, 'tidy.json'), json);
    const replaying = user.shell('task', '--connect', '--routine', 'tidy.json');
    expect((await user.answer('approve')).need).toBe('errand task');
    expect((await user.answer('approve')).concerns).toEqual(['delete', 'new-site']);
    expect(await replaying).toMatchObject({ code: 0 });
    expect(site.writes).toHaveLength(2);

    // The file takes more than the 1 MB that a browser accepts from its host at once.
    writeFileSync(join(user.home, 'long.txt'), 'é😀 '.repeat(400_000));
    user.model.script = inTurn(['navigate', { to: site.url() }], ['read_file', { name: 'long.txt' }], (seen) => [
      'finish',
      { answer: seen.text.includes('é😀 é😀') ? 'Read it.' : seen.text },
    ]);
    const done = await user.shell('task', '--connect', '--url', site.url(), '--attach', 'long.txt', 'Read the file.');
    expect(done).toMatchObject({ code: 0, stdout: 'Read it.\n' });
  });

  test('is told when the background or the browser has gone, and then reconnects', async () => {
    const site = await user.serve(NOTES);
    await user.settings({ grantedSites: ['localhost'] });
    const agent = await user.agentAt(site.url());
    const removing = agent.call('click', { ref: agent.ref('button', 'Delete') });
    const { conversation } = await user.card();
    await user.killBackground();
    expect(await removing).toMatchObject(failure(/connection to the browser was lost/));
    await conversation.until(() => conversation.ending && conversation.openCards.length === 0);
    expect(await agent.do('read_page')).toContain('Notes');

    for (const run of user.runs.splice(0)) run.conversation.close();
    await user.engine.close();
    await waitFor(() => readdirSync(sockets).length === 0);
    await user.launch();
    // A driver loads the extension anew at each start, which may cost it the permission.
    await user.turnClientsOnNow();
    expect(await agent.do('navigate', { to: site.url() })).toContain('Notes');
    expect(site.writes).toEqual([]);
  });

  test('is cut off by the switch, and `errand doctor` names each missing link', async () => {
    const says = (code, pattern) => ({ code, stdout: expect.stringMatching(pattern) });
    expect(await user.shell('doctor')).toMatchObject(says(0, /^(ok .*\n)+$/));
    await user.turnClients(false);
    await waitFor(() => readdirSync(sockets).length === 0);
    expect(await user.shell('doctor')).toMatchObject(says(1, /missing .*\n.*turn on the switch/));
    expect(await (await user.agent()).call('read_page')).toMatchObject(failure(/No running browser/));

    await user.shell('mcp', 'uninstall');
    expect(await user.shell('doctor')).toMatchObject(says(1, /does not know the host.\n.*install/));
    await user.turnClients(true);
    const section = () => user.evaluate(() => document.querySelector('#sectionClients').textContent);
    await expect.poll(section).toContain('errand mcp install');
    await user.shell('mcp', 'install');
    await user.evaluate(() => window.dispatchEvent(new Event('focus')));
    await expect.poll(section).toContain('can connect now');
  });
});
