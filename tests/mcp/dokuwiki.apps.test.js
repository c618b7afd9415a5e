// Two clients that are not ours log in to a real DokuWiki, edit a page and delete a user.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serveDokuWiki } from '../apps/dokuwiki.js';
import { BROWSERS } from '../support/index.js';
import { requireNpmPackages } from '../support/packages.js';
import { Agent, ERRAND } from './agent.js';
import { inEachOwnBrowser } from './own-browser.js';

const INSPECTOR = join(import.meta.dirname, 'node_modules/@modelcontextprotocol/inspector-cli/build');

// Each job is also sent as the text of a script, so it uses nothing but its argument and `stepsWith`'s result.

function stepsWith(call) {
  async function refOf(role, text) {
    const found = await call('find', { role, text });
    return new RegExp(`\\[([\\w.]+)\\] ${role}`).exec(found)[1];
  }
  return {
    open: (to) => call('navigate', { to }),
    click: async (role, text) => call('click', { ref: await refOf(role, text) }),
    fill: async (role, text, value) => call('fill', { fields: [{ ref: await refOf(role, text), value }] }),
  };
}

async function logIn({ open, fill, click }, wiki) {
  await open(`${wiki}&do=login`);
  await fill('textbox', 'Username', 'admin');
  await fill('textbox', 'Password', 'throw-away');
  await click('button', 'Log In');
}

async function edit({ open, fill, click }, wiki) {
  await open(`${wiki}&do=edit`);
  await fill('textbox', 'kettle', 'The kettle has gone.');
  await click('button', 'Save');
}

async function remove({ open, fill, click }, wiki) {
  await open(`${wiki}&do=admin&page=usermanager`);
  await fill('checkbox', 'bo@a.test', 'true');
  await click('button', 'Delete Selected');
}

/** Each gives a function that does jobs on a server, and rejects if one fails. */
const CLIENTS = {
  "the SDK's client": (server, env) => async (wiki, jobs) => {
    const agent = await Agent.start(server, { env });
    try {
      for (const job of jobs) await job(stepsWith(agent.do.bind(agent)), wiki);
    } finally {
      await agent.close();
    }
  },
  // It starts a server for each call, so the steps go in one script.
  "the Inspector's command line": (server, env) => async (wiki, jobs) => {
    const code = `const steps = (${stepsWith})(async (name, args) => (await globalThis[name](args)).text);
      for (const job of [${jobs}]) await job(steps, ${JSON.stringify(wiki)});`;
    const call = ['--method', 'tools/call', '--tool-name', 'run_script', '--tool-arg', `code=${code}`];
    const args = ['cli.js', '--cli', ...server, ...call];
    const { stdout } = await promisify(execFile)(process.execPath, args, { env, cwd: INSPECTOR });
    const { isError, content } = JSON.parse(stdout);
    if (isError || content[0].text.startsWith('Not done')) throw new Error(content[0].text);
  },
};

async function serveWiki({ needsLogin }) {
  const app = await serveDokuWiki();
  onTestFinished(app.close);
  if (needsLogin) writeFileSync(join(app.folder, 'prepend.php'), `<?php define('DOKU_CONF', '${app.folder}/conf/');`);
  const read = (path) => readFileSync(join(app.folder, path), 'utf8');
  return {
    url: app.url('/doku.php?id=notes'),
    state: app.state,
    facts: () => ({ notes: read('data/pages/notes.txt'), hasBo: /^bo:/m.test(read('conf/users.auth.php')) }),
  };
}

const DONE = { notes: 'The kettle has gone.', hasBo: false };

beforeAll(() => requireNpmPackages(import.meta.dirname));

describe.each(BROWSERS)('errand mcp --launch in %s', (browser) => {
  const server = (approve) => [...ERRAND, 'mcp', '--launch', '--browser', browser, '--approve', approve];

  test.each(Object.keys(CLIENTS))('%s logs in, edits and deletes', async (name) => {
    const wiki = await serveWiki({ needsLogin: true });
    await CLIENTS[name](server('allow'))(wiki.url, [logIn, edit, remove]);
    expect(wiki.facts()).toEqual(DONE);
  });

  test.each(Object.keys(CLIENTS))('%s is denied a delete', async (name) => {
    const wiki = await serveWiki({ needsLogin: false });
    const before = await wiki.state();
    await expect(CLIENTS[name](server('deny'))(wiki.url, [remove])).rejects.toThrow(/denied/);
    expect(await wiki.state()).toBe(before);
  });
});

inEachOwnBrowser('errand mcp with the running browser', (user) => {
  /** Plays the user until `work` ends. Gives the concerns that they were asked about. */
  async function answering(work, choose) {
    const ended = new AbortController();
    const concerns = [];
    async function answerAll() {
      for (let card = await user.card(ended.signal); card; card = await user.card(ended.signal)) {
        concerns.push(...(card.concerns ?? [card.cause]));
        await user.answer(choose(card));
      }
    }
    await Promise.all([work.finally(() => ended.abort()), answerAll()]);
    return concerns;
  }

  test.each(Object.keys(CLIENTS))('%s logs in, edits, is denied a delete, and deletes', async (name) => {
    const wiki = await serveWiki({ needsLogin: true });
    const doJob = (job) => CLIENTS[name]([...ERRAND, 'mcp'], user.env)(wiki.url, [job]);
    expect(await answering(doJob(logIn), () => 'approve')).toEqual(expect.arrayContaining(['client', 'new-site']));
    await answering(doJob(edit), () => 'approve');

    const before = await wiki.state();
    const denied = expect(doJob(remove)).rejects.toThrow(/denied/);
    await answering(Promise.resolve(denied), ({ concerns }) => (concerns.includes('delete') ? 'deny' : 'approve'));
    expect(await wiki.state()).toBe(before);

    expect(await answering(doJob(remove), () => 'approve')).toContain('delete');
    expect(wiki.facts()).toEqual(DONE);
  });
});
