import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Agent, ERRAND } from '../../mcp/agent.js';
import { commandLine, startProgram } from '../../support/command.js';
import { BROWSERS, inTurn, serveModel, servePages, waitFor } from '../../support/index.js';

const NOTES = `<title>Notes</title><label>Title <input></label>
  <table><tr><th>Note<tr><td>Milk<tr><td>Tea</table>
  <button onclick="fetch('/notes/4', { method: 'DELETE' })">Delete</button>`;

async function serveNotes() {
  const site = await servePages(NOTES);
  onTestFinished(site.close);
  return site;
}

async function launch(browser, flags, options) {
  const agent = await Agent.start([...ERRAND, 'mcp', '--launch', '--browser', browser, ...flags], options);
  onTestFinished(() => agent.close());
  return agent;
}

describe.each(BROWSERS)('errand mcp --launch in %s', (browser) => {
  test('speaks the revision of 2025-06-18, survives bad input, denies a delete, and ends with stdin', async () => {
    const site = await serveNotes();
    const { child, output, exited } = startProgram([...commandLine('mcp'), '--launch', '--browser', browser]);
    const messages = () => output.stdout.split('\n').slice(0, -1).map(JSON.parse);
    const write = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    let latest = 0;
    function request(method, params) {
      const id = ++latest;
      write({ id, method, params });
      return waitFor(
        () => messages().find((message) => message.id === id),
        () => `${method}. ${output.stderr}`,
      );
    }
    async function call(name, args) {
      const { result } = await request('tools/call', { name, arguments: args });
      const { text } = result.content[0];
      return text.startsWith('Not done yet') ? call('get_result') : { text, isError: result.isError };
    }
    const failure = (pattern) => ({ isError: true, text: expect.stringMatching(pattern) });

    const clientInfo = { name: 'raw', version: '1' };
    const opened = await request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    expect(opened.result).toMatchObject({ protocolVersion: '2025-06-18', serverInfo: { name: 'errand' } });
    write({ method: 'notifications/initialized' });
    const { tools } = (await request('tools/list')).result;
    const readOnly = tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name);
    expect(readOnly).toEqual(expect.arrayContaining(['read_page', 'find', 'screenshot']));
    expect(readOnly).not.toContain('click');

    child.stdin.write('not json\n\n[]\n{"jsonrpc":"2.0"}\n');
    expect((await request('nonsense')).error.code).toBe(-32601);
    expect((await request('tools/call', { name: 'answer' })).error.code).toBe(-32602);
    expect((await request('tools/call', { name: 'click', arguments: 'ref' })).error.code).toBe(-32602);
    expect((await request('tools/call')).error).toBeDefined();
    expect(await call('get_result')).toEqual(failure(/No call/));
    expect(await call('read_page')).toEqual(failure(/Navigate/));
    expect(await call('navigate', { to: 7 })).toEqual(failure(/Wrong arguments/));
    expect(await call('navigate', { to: 'file:///etc/hostname' })).toEqual(failure(/Only http/));
    expect(await call('type', { text: 'x'.repeat(11_000_000) })).toEqual(failure(/too long/));
    expect(await call('run_task', { task: 'Tidy up.' })).toEqual(failure(/No model/));
    expect(await call('run_routine', { name: 'none' })).toEqual(failure(/no routine/));
    expect(await call('run_routine', {})).toEqual(failure(/Wrong arguments/));

    const { text: view } = await call('navigate', { to: site.url() });
    expect(view).toMatch(/^<untrusted_page>/);
    const [, ref] = /\[(\w+)\] button "Delete"/.exec(view);
    expect(await call('click', { ref: '999' })).toEqual(failure(/999/));

    // A cancelled call gets no answer, and the refs still hold.
    write({ id: 'slow', method: 'tools/call', params: { name: 'wait', arguments: { seconds: 60 } } });
    await request('ping');
    write({ method: 'notifications/cancelled', params: { requestId: 'slow' } });
    expect(await call('click', { ref, approved: true })).toEqual(failure(/denied.*--approve allow/));
    expect(messages().some(({ id }) => id === 'slow')).toBe(false);

    // Calls that are sent together run in turn, and the limit of 100 steps does not cut the client off.
    const many = await Promise.all(Array.from({ length: 100 }, () => call('tabs', { action: 'list' })));
    expect(many.filter(({ isError }) => isError)).toEqual([]);

    child.stdin.end();
    expect((await exited).code).toBe(0);
    expect(messages().every(({ jsonrpc }) => jsonrpc === '2.0')).toBe(true);
    expect(site.writes).toEqual([]);
  });

  test('serves the current revision: pictures, files, secrets, scripts, a task and an approved delete', async () => {
    const site = await serveNotes();
    const out = mkdtempSync(join(tmpdir(), 'errand-out-'));
    const click = (seen) => ['click', { ref: seen.ref('button', 'Delete') }];
    const model = await serveModel({ script: inTurn(click, ['finish', { answer: 'It is gone.' }]) });
    onTestFinished(() => model.close().then(() => rmSync(out, { recursive: true })));
    const env = { OPENAI_BASE_URL: model.baseUrl, OPENAI_MODEL: model.profile.model, WORD: 'open-sesame' };
    const flags = ['--approve', 'allow', '--allow-site', 'localhost', '--out', out, '--secret', 'word@localhost=WORD'];
    const agent = await launch(browser, flags, { env, versionNegotiation: { mode: { pin: '2026-07-28' } } });
    expect(agent.client.getNegotiatedProtocolVersion()).toBe('2026-07-28');

    await agent.do('navigate', { to: site.url() });
    const { content } = await agent.call('screenshot');
    expect(content[1]).toMatchObject({ type: 'image', mimeType: 'image/jpeg', data: expect.stringMatching(/^\/9j\//) });

    await agent.do('fill', { fields: [{ ref: agent.ref('textbox', 'Title'), value: '{{word}}' }] });
    await agent.do('read_page', { scope: 'page' });
    expect(agent.heard).not.toContain('open-sesame');

    expect(await agent.do('save_file', { name: 'notes.md', content: 'Milk' })).toContain(join(out, 'notes.md'));
    expect(await agent.do('run_script', { code: 'return (await read_file({ name: "notes.md" })).text' })).toContain(
      'Milk',
    );
    expect(readdirSync(out)).toEqual(['notes.md']);
    expect(readFileSync(join(out, 'notes.md'), 'utf8')).toBe('Milk');

    await agent.do('click', { ref: agent.ref('button', 'Delete') });
    expect(site.writes).toHaveLength(1);
    expect(await agent.do('run_task', { task: 'Delete the note.' })).toContain('It is gone.');
    expect(site.writes).toHaveLength(2);
    expect(await agent.do('list_routines')).toContain('no routines');
  });
});
