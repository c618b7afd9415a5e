import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { OpenPage } from './open-page.js';

inEachBrowser('site access', declareTests, { ownBrowser: true });

function declareTests(errand) {
  /** As the user does on the browser's page of extensions. */
  async function withhold() {
    if (errand.name === 'firefox') return errand.evaluate(() => chrome.permissions.remove({ origins: ['<all_urls>'] }));
    const extensionId = await errand.evaluate(() => chrome.runtime.id);
    const { page } = await errand.open('chrome://extensions');
    const change = { extensionId, hostAccess: 'ON_CLICK' };
    return page.evaluate((given) => chrome.developerPrivate.updateExtensionConfiguration(given), change);
  }

  test('when it is withheld, a run and a new task are told so, and the panel offers it back', async () => {
    const site = await errand.serve('<h1>Orders</h1>');
    const run = await errand.start(site.url(), { allowedSites: ['a.test'] });
    const asked = await errand.model.next();
    await withhold();
    asked.reply({ calls: [['navigate', { to: site.url('/', 'a.test') }]] });
    const { text } = await run.until(() => run.eventsOf('call_result')[0]);
    expect(text).toContain('keeping Errand off a.test');
    await run.stop();

    await expect(errand.start(site.url())).rejects.toThrow('keeping Errand off localhost');
    await (await OpenPage.emptyPanel(errand)).control('Allow access to sites');
  });
}
