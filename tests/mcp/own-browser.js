// A user's own browser, under a throw-away home folder.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, onTestFinished } from 'vitest';
import { idOfUnpacked } from '../../cli/browser/chromium';
import { extensionDirectory } from '../../cli/build';
import { writeFiles } from '../apps/php.js';
import { startBrowser } from '../support/browsers.js';
import { Errand } from '../support/errand.js';
import { BROWSERS, waitFor } from '../support/index.js';
import { Agent, ERRAND } from './agent.js';

const PROFILES = { chromium: '.config/chromium', firefox: '.mozilla/firefox/test' };

/** No driver can press Allow in the browser's own prompt for a permission. With these files it does not ask. */
function sparingThePrompt(name, extension) {
  if (name === 'firefox') return { 'prefs.js': 'user_pref("extensions.webextOptionalPermissionPrompts", false);\n' };
  const settings = { [idOfUnpacked(extension)]: { granted_permissions: { api: ['nativeMessaging'] } } };
  return { 'Default/Preferences': JSON.stringify({ extensions: { settings } }) };
}

export class OwnBrowser extends Errand {
  home = mkdtempSync(join(tmpdir(), 'errand-home-'));
  env = { PATH: process.env.PATH, HOME: this.home };

  constructor(name, { command = ERRAND, extension = extensionDirectory(name) } = {}) {
    super(name);
    Object.assign(this, { errand: command, extension, folder: join(this.home, PROFILES[name]) });
    mkdirSync(this.folder, { recursive: true });
    writeFiles(this.folder, sparingThePrompt(name, extension));
  }

  async launch() {
    this.attach(await startBrowser(this.name, { profile: this.folder, env: this.env, extension: this.extension }));
  }

  async discard() {
    await this.engine?.close();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Runs the `errand` command as this user. */
  shell(...args) {
    const [program, ...words] = [...this.errand, ...args];
    return new Promise((resolve) => {
      execFile(program, words, { env: this.env, cwd: this.home }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
  }

  /** Clicks the switch in Settings. Gives what its section then says. */
  async turnClients(isOn) {
    const { page } = this.remote;
    await page.bringToFront().catch(() => {});
    const state = () => page.evaluate(() => document.querySelector('[name=clients]')?.checked);
    await waitFor(async () => (await state()) !== undefined);
    if ((await state()) !== isOn) await page.click('[name=clients]');
    await waitFor(async () => (await this.command('getClients', {})).isOn === isOn);
  }

  async agent(options, ...flags) {
    const agent = await Agent.start([...this.errand, 'mcp', ...flags], { env: this.env, ...options });
    onTestFinished(() => agent.close());
    return agent;
  }

  /** The card that waits, in whichever conversation. */
  async card() {
    return waitFor(async () => {
      const { listings } = await this.command('listConversations', {});
      for (const { id } of listings.filter(({ state }) => state === 'running')) {
        const { conversation } = this.runs.find((run) => run.conversation.id === id) ?? this.follow(id);
        const [raised] = conversation.openCards;
        if (raised) return { ...raised.card, conversation, id: raised.id };
      }
    });
  }

  /** Answers the next card as the panel does. Gives the card. */
  async answer(choice) {
    const card = await this.card();
    await card.conversation.answer(card.id, { choice });
    await card.conversation.until(() => card.conversation.openCards.every(({ id }) => id !== card.id));
    return card;
  }

  /** A client that the user has let in, on a page. */
  async agentAt(url, options) {
    const agent = await this.agent(options);
    const isKnown = (await this.command('getClients', {})).allowed.includes(options?.name ?? 'Test agent');
    await Promise.all([agent.do('navigate', { to: url }), isKnown || this.answer('approve')]);
    return agent;
  }
}

/** Declares tests for a browser whose user has run `errand mcp install` and turned on the switch. */
export function inEachOwnBrowser(title, declare) {
  describe.each(BROWSERS)(`${title} in %s`, (name) => {
    const user = new OwnBrowser(name);
    beforeAll(async () => {
      await user.shell('mcp', 'install');
      await user.launch();
      await user.turnClients(true);
    });
    afterAll(() => user.discard());
    beforeEach(() => user.setUp());
    afterEach(() => user.tearDown());
    declare(user);
  });
}
