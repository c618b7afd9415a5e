import { waitFor } from './wait.js';

/** The real side panel, sidebar or popup. The driver cannot see these in Firefox, but another extension page can. */
export class View {
  #errand;
  #path;

  constructor(errand, path) {
    this.#errand = errand;
    this.#path = `/${path}`;
  }

  /** Runs `work(window, ...args)` on the view's window. Gives nothing while the view is closed. */
  evaluate(work, ...args) {
    return this.#errand.evaluate(`(() => {
      const view = chrome.extension.getViews().find((each) => each.location.pathname === '${this.#path}');
      return view && (${work})(view, ...${JSON.stringify(args)});
    })()`);
  }

  async isOpen() {
    return (await this.evaluate(() => true)) ?? false;
  }

  /** Waits for an element, and gives its text. */
  async textOf(selector) {
    const find = ({ document }, selector) =>
      document.querySelector(selector) && [document.querySelector(selector).textContent];
    const [text] = await this.#until(find, selector);
    return text;
  }

  /** Waits until the keyboard is with an element that matches. */
  focusOn(selector) {
    return this.#until(
      ({ document }, selector) => document.hasFocus() && document.activeElement?.matches(selector),
      selector,
    );
  }

  /** Presses a button, by its name, once it can be pressed. */
  press(name) {
    return this.#until(({ document }, name) => {
      const buttons = [...document.querySelectorAll('button:not([aria-disabled="true"])')];
      const button = buttons.find((each) => (each.ariaLabel ?? each.textContent.trim()) === name);
      button?.click();
      return button !== undefined;
    }, name);
  }

  async send(text) {
    await this.textOf('#task');
    await this.evaluate(({ document, Event }, text) => {
      const box = document.querySelector('#task');
      box.value = text;
      box.dispatchEvent(new Event('input', { bubbles: true }));
    }, text);
    await this.press('Send');
  }

  async #until(work, subject) {
    try {
      return await waitFor(() => this.evaluate(work, subject));
    } catch (cause) {
      const shown = await this.evaluate(({ document }) => document.body.textContent);
      throw new Error(`${this.#path} never had ${subject}. It shows:\n${shown}`, { cause });
    }
  }
}
