// Draws every view and state in each browser, language and theme, and exits 1 if axe-core faults one or it overflows.
// Some are the manual's pictures too. `npm run screenshots -- zh` draws one language.
import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../cli/paths';
import { accessibilityFaultsOf } from '../support/accessibility.js';
import { BROWSERS, startBrowser } from '../support/browsers.js';
import { inChinese } from '../support/chinese.js';
import { Errand } from '../support/errand.js';
import { setup } from '../support/prepare.js';
import { waitFor } from '../support/wait.js';
import { tour } from './tour.js';

const FOLDER = join(ROOT, '.output', 'screenshots');
const MANUAL = { folder: join(ROOT, 'docs', 'pictures'), look: 'chromium-en-light' };
const LANGUAGES = ['en', 'zh'];
const SIZES = {
  'sidepanel.html': { width: 320, height: 700 },
  'popup.html': { width: 420, height: 560 },
  'options.html': { width: 960, height: 700 },
};

/** Firefox's driver cannot pretend a preference, so the rule that asks for it is switched. */
function setTheme(theme) {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  window.darkRules ??= rules.filter((rule) => rule.media?.mediaText.includes('dark'));
  for (const { media } of window.darkRules) media.mediaText = theme === 'dark' ? 'all' : 'not all';
  document.documentElement.style.colorScheme = theme;
}

class Camera {
  constructor(errand, prefix) {
    Object.assign(this, { errand, prefix });
  }

  async open(path, size = SIZES[path]) {
    await this.page?.close();
    this.page = await this.errand.browser.newPage();
    await this.page.setViewport(size);
    await this.errand.engine.showExtensionPage(this.page, path);
    this.isTall = path === 'options.html';
  }

  find(selector) {
    return waitFor(
      () => this.page.$(selector),
      () => selector,
    );
  }

  async click(selector) {
    await (await this.find(selector)).evaluate((element) => element.click());
  }

  /** Once `selector` is there. */
  async shoot(state, selector, { inManual } = {}) {
    await this.page.bringToFront();
    await this.find(selector);
    // Here the panel is itself the tab in front, so it names the task's tab as it would not beside that.
    if (inManual)
      await this.page.$$eval('.follow-up-tab', (lines) => lines.map((line) => (line.style.display = 'none')));
    for (const theme of ['light', 'dark']) {
      const name = `${this.prefix}-${theme}-${state}`;
      await this.page.evaluate(setTheme, theme);
      const faults = await accessibilityFaultsOf(this.page);
      if (await this.page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) faults.push('overflows');
      const path = join(FOLDER, `${name}.png`);
      await this.page.screenshot({ path, fullPage: this.isTall });
      if (inManual && name.startsWith(MANUAL.look)) copyFileSync(path, join(MANUAL.folder, `${inManual}.png`));
      for (const fault of faults) console.error(`${name}: ${fault}`);
      if (faults.length > 0) process.exitCode = 1;
    }
  }
}

const chosen = process.argv.slice(2);
if (!chosen.every((word) => LANGUAGES.includes(word))) throw new Error(`Name a language: ${LANGUAGES.join(' or ')}.`);
await setup();
mkdirSync(FOLDER, { recursive: true });
for (const name of BROWSERS) {
  for (const language of chosen.length > 0 ? chosen : LANGUAGES) {
    const options = language === 'zh' ? inChinese(name) : undefined;
    const errand = new Errand(name);
    errand.attach(await startBrowser(name, options));
    try {
      await errand.setUp();
      await tour(errand, new Camera(errand, `${name}-${language}`));
      await errand.tearDown();
    } finally {
      await errand.engine.close();
      options?.discard();
    }
  }
}
console.log(`The screenshots are in ${FOLDER}`);
