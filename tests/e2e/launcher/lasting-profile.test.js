import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startChromium } from '../../../cli/browser/chromium';
import { obtainBrowser } from '../../../cli/browser/obtain';
import { openRemote } from '../../../cli/browser/remote';
import { BROWSERS } from '../../support/index.js';

const MANIFEST = { manifest_version: 3, name: 'Stand-in', version: '1', background: { service_worker: 'worker.js' } };

test.runIf(BROWSERS.includes('chromium'))("a lasting Chromium profile runs the newest build's background", async () => {
  const folder = await mkdtemp(join(tmpdir(), 'errand-rebuild-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const extension = join(folder, 'extension');
  await mkdir(extension);
  await writeFile(join(extension, 'manifest.json'), JSON.stringify(MANIFEST));
  await writeFile(join(extension, 'options.html'), '');
  const executable = await obtainBrowser('chromium');

  for (const build of ['first', 'second']) {
    await writeFile(
      join(extension, 'worker.js'),
      `chrome.runtime.onMessage.addListener((_, __, reply) => reply('${build}'))`,
    );
    const engine = await startChromium({ executable, extension, profile: join(folder, 'profile'), loopbackNames: [] });
    try {
      const { page } = await openRemote(engine);
      expect(await page.evaluate(() => chrome.runtime.sendMessage('which'))).toBe(build);
    } finally {
      await engine.close();
    }
  }
});
