import { obtainBrowser } from '../../cli/browser/obtain';
import { ensureBuilt } from '../../cli/build';
import { BROWSERS } from './browsers.js';
import { obtainDesktop } from './desktop.js';

/** Runs once before the end-to-end tests. */
export async function setup() {
  if (process.env.ERRAND_BROWSER) console.error(`ERRAND_BROWSER is set: testing in ${BROWSERS} only.`);
  obtainDesktop();
  for (const name of BROWSERS) {
    await obtainBrowser(name);
    await ensureBuilt(name);
  }
}
