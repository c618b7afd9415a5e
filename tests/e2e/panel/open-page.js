// biome-ignore-all lint/performance/useDomNodeTextContent: these tests read what is drawn
import { expect, onTestFinished } from 'vitest';
import { accessibilityFaultsOf } from '../../support/accessibility.js';
import { waitFor } from '../../support/wait.js';

/** One of the extension's pages, open in a tab and used as a person would use it. */
export class OpenPage {
  constructor(page) {
    this.page = page;
    this.keyboard = page.keyboard;
  }

  static async open(errand, path) {
    const view = new OpenPage(await errand.openExtensionPage(path));
    await view.find(path === 'options.html' ? '.section' : '#task, .welcome');
    return view;
  }

  /** The panel, turned away from what an earlier test left in the window. */
  static async emptyPanel(errand) {
    await startOver(errand);
    return OpenPage.open(errand, 'sidepanel.html');
  }

  /** The panel, turned to a journal that was written by hand. */
  static async panelShowing(errand, events) {
    await errand.evaluate(storeAndShow, JSON.stringify(events));
    onTestFinished(() => startOver(errand));
    return OpenPage.open(errand, 'sidepanel.html');
  }

  find(selector) {
    return waitFor(
      () => this.page.$(selector),
      () => selector,
    );
  }

  texts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.innerText));
  }

  /** Waits for the element. */
  async text(selector) {
    await this.find(selector);
    return (await this.texts(selector)).join('\n');
  }

  /** Waits until an element that matches has this text, or one that fits this pattern. */
  shows(selector, text) {
    return expect.poll(async () => (await this.texts(selector)).join('\n')).toMatch(text);
  }

  /** The text that `work` makes the page copy. */
  async copied(work) {
    await this.page.evaluate(() => {
      window.copied = undefined;
      navigator.clipboard.writeText = async (text) => (window.copied = text);
    });
    await work();
    return waitFor(() => this.page.evaluate(() => window.copied));
  }

  /** Waits until the button, or the field, with this name can be used. */
  async control(name, within = 'body') {
    const lookUp = async () => (await this.page.evaluateHandle(usableControl, name, within)).asElement();
    return waitFor(lookUp).catch(async (cause) => {
      throw new Error(`No control is named "${name}". The page shows:\n${await this.text('body')}`, { cause });
    });
  }

  async press(name, within) {
    await (await this.control(name, within)).click();
  }

  /** Replaces what the field holds. */
  async type(name, text, within) {
    const field = await this.control(name, within);
    await field.evaluate((element) => {
      element.focus();
      element.select();
    });
    await this.keyboard.type(text);
  }

  async send(text) {
    await this.type('Task', text);
    await this.keyboard.press('Enter');
  }

  /** As if it was chosen in the file dialog. `content` is its text, or its size in bytes. */
  pickFile(selector, name, content) {
    return this.page.$eval(selector, giveFile, name, content);
  }

  /** The name and text of the file that `work` makes the page offer. */
  async download(work) {
    await this.page.evaluate(() => {
      window.offered = undefined;
      HTMLAnchorElement.prototype.click = async function () {
        window.offered = { name: this.download, text: await (await fetch(this.href)).text() };
      };
    });
    await work();
    return waitFor(() => this.page.evaluate(() => window.offered));
  }

  value(name) {
    return this.control(name).then((field) => field.evaluate(({ value }) => value));
  }

  accessibilityFaults() {
    return accessibilityFaultsOf(this.page);
  }
}

async function startOver(errand) {
  const windowId = await errand.evaluate(async () => (await chrome.windows.getCurrent()).id);
  await errand.command('startOver', { windowId });
}

function giveFile(input, name, content) {
  const transfer = new DataTransfer();
  transfer.items.add(new File([typeof content === 'number' ? new Uint8Array(content) : content], name));
  input.files = transfer.files;
  input.dispatchEvent(new Event('change'));
}

function usableControl(name, within) {
  const controls = document.querySelectorAll(`${within} :is(button, input, select, textarea):enabled`);
  const nameOf = (control) => control.ariaLabel ?? (control.labels[0] ?? control).innerText.split('\n')[0];
  return [...controls].find((control) => nameOf(control) === name && control.ariaDisabled !== 'true');
}

async function storeAndShow(json) {
  const events = JSON.parse(json);
  const opening = indexedDB.open('errand');
  await new Promise((resolve) => opening.addEventListener('success', resolve));
  const transaction = opening.result.transaction('events', 'readwrite');
  for (const event of events) transaction.objectStore('events').add(event);
  await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  opening.result.close();
  const { id } = await chrome.windows.getCurrent();
  await chrome.storage.session.set({ [`window:${id}`]: events[0].conversation });
}
