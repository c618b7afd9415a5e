import { expect, test } from 'vitest';
import { launchBrowser } from '../../../cli/browser/launch';
import { openRemote } from '../../../cli/browser/remote';
import { lendSettings } from '../../../cli/task/lend';
import { BROWSERS } from '../../support/index.js';
import { catchStderr, scratchFolder } from '../../unit/launcher/scratch.js';

test.each(BROWSERS)('a secret lent to a %s that closed first is gone at the next start', async (name) => {
  const [stderr, profile] = [catchStderr(), scratchFolder()];
  for (const secrets of [[{ site: 'a.test', name: 'word', value: 'open-sesame' }], []]) {
    const engine = await launchBrowser(name, { profile, loopbackNames: [] });
    let takeBack;
    try {
      const remote = await openRemote(engine);
      const saved = async () => (await remote.command('getSettings', {})).secrets;
      expect(await saved()).toHaveLength(1 - secrets.length);
      takeBack = await lendSettings(remote, { limits: {}, secrets, profile });
      expect(await saved()).toHaveLength(secrets.length);
    } finally {
      await engine.close();
    }
    await takeBack();
  }
  expect(stderr()).toContain('secrets are still in');
});
