import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { lastResult, times } from './helpers.js';

const NOTES = times(
  3,
  (n) => `<p>Note ${n} <button onclick="fetch('/notes/${n}', { method: 'DELETE' })">Delete</button></p>`,
).join('');

inEachBrowser('run_script', (errand) => {
  async function start() {
    const site = await errand.serve(NOTES);
    const run = await errand.start(site.url());
    const refs = JSON.stringify([...run.view.matchAll(/\[(\w+)\] button/g)].map(([, ref]) => ref));
    return { site, run, deleteAll: `for (const ref of ${refs}) try { await click({ ref }) } catch {}` };
  }

  test('has no way out but the tools, and a denial ends it', async () => {
    const { site, run, deleteAll } = await start();
    const names = [
      'fetch',
      'XMLHttpRequest',
      'WebSocket',
      'chrome',
      'browser',
      'document',
      'indexedDB',
      'postMessage',
      'finish',
    ];
    const code = `const outer = click.constructor('return this')();
      const module = await import('${site.url('/a.js')}').then(() => 'loaded', () => 'refused');
      return [module, ...${JSON.stringify(names)}.filter((name) => name in outer)]`;
    expect(await run.call('run_script', { code })).toContain('<untrusted_page>\n["refused"]');
    expect(site.requests).toHaveLength(1);

    await run.call('run_script', { code: deleteAll });
    expect(site.writes).toHaveLength(0);
    await run.approve();
    expect(await run.deny('Keep the others.')).toMatch(/Keep the others.*1 of 2/s);
    expect(lastResult(run).status).toBe('denied');
    expect(site.writes.map(({ path }) => path)).toEqual(['/notes/0']);
    expect(
      run.eventsOf('reply').filter(({ chosenBy, calls }) => chosenBy === 'script' && calls.length > 0),
    ).toHaveLength(2);
  });

  test('is ended by Stop while it spins', async () => {
    const { run } = await start();
    const running = run.call('run_script', { code: "await find({ text: 'Note' }); for (;;);" });
    await run.until(() => run.eventsOf('call_result').length > 0);
    expect(await run.stop()).toEqual({ reason: 'stopped' });
    await running;
    expect(run.eventsOf('agent_ended')).toMatchObject([{ ending: { reason: 'stopped' } }]);
  });

  test('is not run again after a crash', async () => {
    const { site, run, deleteAll } = await start();
    await run.call('run_script', { code: `await find({ text: 'Note' }); ${deleteAll}` });
    await errand.killBackground();
    await errand.command('getSettings', {});
    await run.until(() => run.conversation.openCards.length > 0);
    expect(await run.approve()).toMatch(/does not run it again.*1\. ok: find.*2\. ok: click/s);
    expect(lastResult(run).status).toBe('unknown');
    expect(site.writes).toHaveLength(1);
  });
});
