import { afterAll, afterEach, beforeAll, beforeEach, describe, test } from 'vitest';
import { BROWSERS, startBrowser } from './browsers.js';
import { Errand } from './errand.js';

export { BROWSERS } from './browsers.js';
export { inTurn, serveModel } from './model.js';
export { servePages } from './pages.js';
export { waitFor } from './wait.js';

/** Each worker starts a browser once, and lends it to one test file after another. */
// biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's dependencies from this pattern
const worker = test.extend('browsers', { scope: 'worker' }, ({}, { onCleanup }) => {
  const browsers = new Map();
  onCleanup(() => Promise.all([...browsers.values()].map(({ engine }) => engine.close())));
  return browsers;
});

/**
 * Declares the same tests for Chromium and for Firefox. `declare` gets an `Errand`.
 * With `ownBrowser`, they get a fresh profile that no other file shares: for tests of history or daily spend.
 * It is `true`, options for `launchBrowser`, or a function that gives them for a browser's name.
 */
export function inEachBrowser(title, declare, { ownBrowser } = {}) {
  describe.each(BROWSERS)(`${title} in %s`, (name) => {
    const errand = new Errand(name);
    if (ownBrowser) {
      const options = () => (typeof ownBrowser === 'function' ? ownBrowser(name) : { ...ownBrowser });
      beforeAll(async () => errand.attach(await startBrowser(name, options())));
      afterAll(() => errand.engine?.close());
    } else {
      worker.beforeAll(async ({ browsers }) => {
        if (!browsers.get(name)?.engine.browser.connected) browsers.set(name, await startBrowser(name));
        errand.attach(browsers.get(name));
      });
    }
    beforeEach(() => errand.setUp());
    afterEach(() => errand.tearDown());
    declare(errand);
  });
}
