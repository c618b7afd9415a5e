// A user's own browser, under a throw-away home folder.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, beforeEach, describe, onTestFinished } from 'vitest';
import { extensionDirectory } from '../../cli/build';
import { startBrowser } from '../support/browsers.js';
import { canHaveDesktop, startDesktop } from '../support/desktop.js';
import { Errand } from '../support/errand.js';
import { BROWSERS, waitFor } from '../support/index.js';
import { Agent, ERRAND } from './agent.js';

const PROFILES = { chromium: '.config/chromium', firefox: '.mozilla/firefox/test' };

/** Firefox can be told not to ask before it grants a permission. Chromium's prompt is answered by keyboard. */
const NO_PROMPT = 'user_pref("extensions.webextOptionalPermissionPrompts", false);';

export class OwnBrowser extends Errand {
  home = join(tmpdir(), `errand-home-${randomUUID().slice(0, 8)}`);
  env = { PATH: process.env.PATH, HOME: this.home };

  constructor(name, { command = ERRAND, extension = extensionDirectory(name) } = {}) {
    super(name);
    Object.assign(this, { errand: command, extension, folder: join(this.home, PROFILES[name]) });
  }

  /** Makes the home folder, runs `errand mcp install` and starts the browser. Gives what the command printed. */
  async install() {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    if (this.name === 'firefox') writeFileSync(join(this.folder, 'prefs.js'), NO_PROMPT);
    const { code, stdout, stderr } = await this.shell('mcp', 'install');
    if (code !== 0) throw new Error(stderr);
    await this.launch();
    return stdout;
  }

  async launch() {
    if (this.name === 'chromium') this.desktop ??= await startDesktop();
    const { folder: profile, extension, desktop } = this;
    const env = { ...this.env, ...desktop?.env };
    this.attach(await startBrowser(this.name, { profile, env, extension, headed: desktop !== undefined }));
  }

  async discard() {
    await this.engine?.close();
    await this.desktop?.close();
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

  /** Sets the switch in Settings, and allows what the browser asks. */
  async turnClients(wanted) {
    const { page } = this.remote;
    const isOn = () => page.evaluate(() => chrome.permissions.contains({ permissions: ['nativeMessaging'] }));
    await page.evaluate(async () => chrome.tabs.update((await chrome.tabs.getCurrent()).id, { active: true }));
    // No driver sees Chromium's prompt, which starts on Deny and ignores keys at first. So it is tried until it takes.
    for (let pause = 500; (await isOn()) !== wanted; pause *= 2) {
      if (pause > 20_000) throw new Error('The switch does not move.');
      await this.desktop?.press('Escape');
      await waitFor(() => page.evaluate((on) => document.querySelector('[name=clients]')?.checked === on, !wanted));
      await page.click('[name=clients]');
      await sleep(pause);
      if ((await isOn()) === wanted) return;
      await this.desktop?.xdotool('key', '--delay', '200', 'Tab', 'space');
      await sleep(pause);
    }
  }

  /** Turns clients on, without the minute for which Chromium's background would otherwise live on. */
  async turnClientsOnNow() {
    await this.turnClients(true);
    if ((await this.command('getClients', {})).isStarting) await this.engine.stopBackground();
    await waitFor(async () => !(await this.command('getClients', {})).isStarting);
  }

  async agent(options, ...flags) {
    const agent = await Agent.start([...this.errand, 'mcp', ...flags], { env: this.env, ...options });
    onTestFinished(() => agent.close());
    return agent;
  }

  /** The card that waits, in whichever conversation. Gives none once `ended` has aborted. */
  async card(ended) {
    const card = await waitFor(async () => {
      if (ended?.aborted) return true;
      const { listings } = await this.command('listConversations', {});
      for (const { id } of listings.filter(({ state }) => state === 'running')) {
        const { conversation } = this.runs.find((run) => run.conversation.id === id) ?? this.follow(id);
        const [raised] = conversation.openCards;
        if (raised) return { ...raised.card, conversation, id: raised.id };
      }
    });
    return card === true ? undefined : card;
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
  describe.runIf(canHaveDesktop()).each(BROWSERS)(`${title} in %s`, (name) => {
    const user = new OwnBrowser(name);
    beforeAll(async () => {
      await user.install();
      await user.turnClientsOnNow();
    });
    afterAll(() => user.discard());
    beforeEach(() => user.setUp());
    afterEach(() => user.tearDown());
    declare(user);
  });
}
