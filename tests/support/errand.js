import { Conversation } from '../../cli/browser/conversation';
import { servePracticeSite } from '../../cli/practice-site/server';
import { BACKUP_HEADING } from '../../utils/protocol/history';
import { settingsSchema } from '../../utils/protocol/settings';
import { serveModel } from './model.js';
import { servePages } from './pages.js';
import { Run } from './run.js';
import { View } from './view.js';
import { waitFor } from './wait.js';

/** The built extension in a real browser. Each test finds it with default settings and a scripted model. */
export class Errand {
  runs = [];
  panel = new View(this, 'sidepanel.html');
  popup = new View(this, 'popup.html');
  #servers = [];

  constructor(name) {
    this.name = name;
  }

  attach({ engine, remote }) {
    Object.assign(this, { engine, remote, browser: engine.browser, command: remote.command });
  }

  /** Serves pages until the test ends. See `servePages`. */
  async serve(routes) {
    return this.#keep(await servePages(routes));
  }

  /** Serves a fresh practice site until the test ends. */
  async practiceSite() {
    return this.#keep(await servePracticeSite());
  }

  /** Opens a new tab, in front. */
  async open(url) {
    const page = await this.browser.newPage();
    await page.goto(url);
    return { page, tabId: await this.#newestTab() };
  }

  /** Opens one of the extension's pages, such as `options.html`, in a new tab. */
  async openExtensionPage(path) {
    const page = await this.browser.newPage();
    await this.engine.showExtensionPage(page, path);
    return page;
  }

  /** Opens the real side panel or sidebar, on a new conversation, until the test ends. */
  async openPanel() {
    const windowId = await this.evaluate(async () => (await chrome.windows.getCurrent()).id);
    await this.command('startOver', { windowId });
    await this.engine.openPanel(this.remote.page);
    await this.panel.textOf('main');
    return this.panel;
  }

  async closePanel() {
    if (!(await this.panel.isOpen())) return;
    await this.engine.closePanel(this.remote.page);
    await waitFor(async () => !(await this.panel.isOpen()));
  }

  /** The page of a tab that the run opened, by a part of its address. */
  pageAt(part) {
    return waitFor(async () => (await this.browser.pages()).find((page) => page.url().includes(part)));
  }

  /**
   * Starts a task at a URL, or in a tab from `open`, and waits until the model is asked.
   * `approveAll` approves every approval card. Other options go to the `send` command.
   */
  async start(where, { task = `Do errand number ${this.runs.length + 1}.`, approveAll = false, ...params } = {}) {
    const tab = typeof where === 'string' ? await this.open(where) : where;
    const { conversation } = await this.command('send', { tabId: tab.tabId, text: task, ...params });
    const run = this.follow(conversation, { ...tab, task, approveAll });
    await run.settle();
    return run;
  }

  /** Takes up a conversation by its id. */
  follow(id, { task = '', ...rest } = {}) {
    const run = new Run(this, { conversation: new Conversation(this.remote, id), task, ...rest });
    this.runs.push(run);
    return run;
  }

  /** Restores a backup: its text, or the parts that differ from an empty one. */
  async restore(backup) {
    const { settings } = await this.command('getSettings', {});
    const empty = { ...BACKUP_HEADING, settings, routines: [], conversations: [], files: [] };
    const text = typeof backup === 'string' ? backup : JSON.stringify({ ...empty, ...backup });
    const url = await this.evaluate((content) => URL.createObjectURL(new Blob([content])), text);
    return this.command('restoreBackup', { url });
  }

  /** Replaces the named settings for this test. */
  async settings(changes) {
    await this.command('saveSettings', { changes });
  }

  /** Changes the scripted model's profile for this test: `{ contextWindow, seesImages, price, … }`. */
  async profile(changes, key) {
    await this.command('saveProfile', { profile: { ...this.model.profile, ...changes }, key });
  }

  /** Runs a function in an extension page, where `chrome.*` exists in both browsers. */
  evaluate(work, ...args) {
    return this.remote.page.evaluate(work, ...args);
  }

  /** Returns once the model has seen the background's requests drop, so that no reply goes to a dead one. */
  async killBackground() {
    const doomed = [...this.model.waiting];
    await this.engine.stopBackground();
    await waitFor(() => doomed.every((request) => !this.model.waiting.has(request)));
  }

  async setUp() {
    this.model = this.#keep(await serveModel());
    const { secrets } = await this.command('getSettings', {});
    for (const secret of secrets) await this.command('deleteSecret', secret);
    const { routines } = await this.command('listRoutines', {});
    for (const { routine } of routines) await this.command('deleteRoutine', { name: routine.name });
    await this.settings(settingsSchema.parse({}));
    await this.profile({}, '');
    await this.evaluate(forgetUnsent);
  }

  async tearDown() {
    try {
      for (const run of this.runs) if (!run.conversation.ending) await run.stop();
    } finally {
      for (const run of this.runs.splice(0)) run.conversation.close();
      await this.#closeTabs();
      await this.closePanel();
      await this.browser.deleteCookie(...(await this.browser.cookies()));
      await Promise.all(this.#servers.splice(0).map((server) => server.close()));
    }
    if (this.model.faults.length > 0) throw new Error(`The model server refused: ${this.model.faults.join('\n')}`);
  }

  #keep(server) {
    this.#servers.push(server);
    return server;
  }

  #newestTab() {
    return this.evaluate(async () => Math.max(...(await chrome.tabs.query({})).map(({ id }) => id)));
  }

  /** Through the driver, which a page's "unsaved work" warning cannot hold up. */
  async #closeTabs() {
    const pages = await this.browser.pages();
    await Promise.allSettled(pages.filter((page) => page !== this.remote.page).map((page) => page.close()));
  }
}

/** What a test typed or attached and did not send would greet the next one. */
async function forgetUnsent() {
  const { session } = chrome.storage;
  await session.remove(Object.keys(await session.get(null)).filter((key) => key.startsWith('unsent:')));
}
