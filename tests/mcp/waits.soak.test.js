// The waits that the other tests cut short, at their real length.
import { describe, expect, onTestFinished, test } from 'vitest';
import { canHaveDesktop } from '../support/desktop.js';
import { BROWSERS } from '../support/index.js';
import { OwnBrowser } from './own-browser.js';

const MINUTES = 60_000;

describe.runIf(canHaveDesktop()).each(BROWSERS)('a client that waits in %s', (name) => {
  test('connects by itself, outlasts a slow user, and comes back after a kill', { timeout: 10 * MINUTES }, async () => {
    const user = new OwnBrowser(name);
    onTestFinished(() => user.tearDown().finally(() => user.discard()));
    await user.install();
    await user.setUp();
    await user.settings({ grantedSites: ['localhost'] });
    await user.turnClients(true);
    const section = () => user.evaluate(() => document.querySelector('#sectionClients').textContent);
    await expect.poll(section, { timeout: 2 * MINUTES, interval: 1000 }).toContain('can connect now');

    const site = await user.serve(`<button onclick="fetch('/notes/4', { method: 'DELETE' })">Delete</button>`);
    const agent = await user.agentAt(site.url());
    const click = ['click', { ref: agent.ref('button', 'Delete') }];
    expect((await agent.send(...click)).text).toContain('waiting for the user');
    await user.answer('approve');
    expect((await agent.send(...click)).text).toContain('went through');
    expect(site.writes).toHaveLength(1);

    // With no page of ours open, only the alarm can wake the background.
    for (const run of user.runs.splice(0)) run.conversation.close();
    await user.remote.page.goto('about:blank');
    await user.engine.stopBackground();
    // This one may still go out on the old connection.
    await agent.call('tabs', { action: 'list' });
    expect(await agent.do('read_page')).toContain('Delete');
    await user.engine.showExtensionPage(user.remote.page, 'options.html');
  });
});
