import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startBrowser } from '../../support/browsers.js';
import { Errand } from '../../support/errand.js';

/** A browser of the test's own. Once that is closed, `reopen` starts it again with all that it had stored. */
export async function withLastingProfile(name) {
  const profile = mkdtempSync(join(tmpdir(), 'errand-restart-'));
  const errand = new Errand(name);
  const reopen = async () => errand.attach(await startBrowser(name, { profile }));
  await reopen();
  onTestFinished(async () => {
    await errand.tearDown();
    await errand.engine.close();
    rmSync(profile, { recursive: true, force: true });
  });
  await errand.setUp();
  return { errand, reopen };
}
