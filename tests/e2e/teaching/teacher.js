// biome-ignore-all lint/performance/useDomNodeTextContent: a person goes by what is drawn
import { onTestFinished } from 'vitest';
import { waitFor } from '../../support/index.js';
import { OpenPage } from '../panel/open-page.js';
import { approveToEnd } from '../routines/inn.js';

/** A person with the panel and a web page, who uses only the mouse and the keys. No model is set. */
export class Teacher {
  static async at(errand, url) {
    await errand.command('deleteProfile', { id: errand.model.profile.id });
    onTestFinished(async () => {
      await errand.command('stopRecording', {});
      await errand.evaluate(() => chrome.storage.session.remove('routine-draft'));
    });
    const panel = await OpenPage.emptyPanel(errand);
    const { page } = await errand.open(url);
    return Object.assign(new Teacher(), { errand, panel, page });
  }

  /** The panel is a tab here, and input reaches only the tab in front. */
  async inPanel(work) {
    await this.panel.page.bringToFront();
    return work(this.panel);
  }

  press(name, within) {
    return this.inPanel((panel) => panel.press(name, within));
  }

  async record() {
    await this.press('Record');
    await this.panel.find('.recording');
    await this.turnTo(this.page);
  }

  async stop() {
    await this.press('Stop', '.recording');
    await this.panel.find('.routine-form');
    return this.sentences();
  }

  sentences() {
    return this.panel.texts('.sentence');
  }

  async turnTo(page) {
    this.page = page;
    await page.bringToFront();
    await this.sees('Errand is recording');
  }

  sees(banner) {
    const shown = (text) =>
      [...document.querySelectorAll('errand-banner')].some((each) => each.innerText.includes(text));
    return waitFor(() => this.page.evaluate(shown, banner).catch(() => false));
  }

  async click(selector, options) {
    await (await waitFor(() => this.page.$(selector))).click(options);
  }

  /** Does something that loads another page, and waits until that is recorded too. */
  async leave(work) {
    await Promise.all([this.page.waitForNavigation(), work()]);
    await this.sees('Errand is recording');
  }

  follow(selector) {
    return this.leave(() => this.click(selector));
  }

  /** Replaces what the field holds. */
  async type(selector, text) {
    await this.click(selector);
    await this.chord('Control', 'a');
    await this.page.keyboard.type(text);
  }

  /** Firefox's driver reaches another site's frame only with keys that are addressed to that frame. */
  async typeInFrame(host, selector, text) {
    const frame = await waitFor(() => this.page.frames().find((each) => each.url().includes(host)));
    await frame.focus(selector);
    if (this.errand.name !== 'firefox') return this.page.keyboard.type(text);
    const actions = [...text].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
    await frame.browsingContext.performActions([{ type: 'key', id: 'frame', actions }]);
  }

  async drag(from, to) {
    const { mouse } = this.page;
    const { x, y } = await (await this.page.$(to)).clickablePoint();
    await this.page.hover(from);
    await mouse.down();
    await mouse.move(x, y, { steps: 5 });
    await mouse.up();
  }

  async chord(modifier, key) {
    await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    await this.page.keyboard.up(modifier);
  }

  /** Presses a button of the panel that asks to point at the page, and points. */
  async point(selector, button = 'Point at it') {
    await this.press(button);
    await this.sees('Esc cancels');
    await this.click(selector);
    await this.panel.find('body:not(:has([aria-pressed=true]))');
  }

  async openStep(words) {
    const index = (await this.sentences()).findIndex((sentence) => sentence.includes(words));
    await this.inPanel(async ({ page }) => (await page.$$('.sentence'))[index].click());
    await this.panel.find('.step-editor');
  }

  /** After the open step, or else at the end. */
  async addStep(kind) {
    const isOpen = await this.panel.page.$('.step-editor');
    const within = isOpen ? '.step-editor' : '.routine-form > div > .add-step';
    await this.inPanel(async (panel) => (await panel.control('Kind of new step', within)).select(kind));
    await this.press(isOpen ? 'Add below' : 'Add step', within);
  }

  async save(name) {
    await this.inPanel((panel) => panel.type('Routine name', name));
    await this.press('Save routine');
    await this.panel.find('.teaching-outcome .success');
    const { routines } = await this.errand.command('listRoutines', {});
    return routines.find(({ routine }) => routine.name === name).routine;
  }

  /** Starts a routine as the task box does, approves its cards, and gives its ending. */
  async replay(text) {
    const { conversation } = await this.errand.command('send', { tabId: -1, text });
    this.run = this.errand.follow(conversation);
    const ending = await approveToEnd(this.run);
    if (ending.reason !== 'finished') throw new Error(`${text} ended with ${JSON.stringify(ending)}`);
    return ending;
  }
}
