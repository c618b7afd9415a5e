import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';

const rows = (count) => Array.from({ length: count }, (_, index) => `<tr><td>Row ${index}.<td>Steady`).join('');

inEachBrowser('what an action reports', (errand) => {
  test('is what changed, in a frame too, and a message far below the view of a large page', async () => {
    const site = await errand.serve(`<button onclick="update()">Show</button><p id="old">Old news</p>
      <iframe srcdoc="<p>Waiting</p>"></iframe><table>${rows(2000)}</table><p role="status" id="notice"></p>
      <script>function update() {
        old.style.visibility = 'hidden';
        frames[0].document.body.textContent = 'Framed news';
        notice.textContent = 'All shown.';
      }</script>`);
    const run = await errand.start(site.url('/'));
    const result = await run.call('click', { ref: run.ref('button', 'Show') });
    expect(result).toContain('Framed news\nBeyond the view:\nAll shown.\nGone from the view:\n- Old news\n- Waiting');
    expect(result).not.toContain('Steady');

    await run.page.evaluate(() => document.querySelectorAll('tr')[1234].scrollIntoView());
    const view = await run.call('read_page', {});
    expect(view).toMatch(/Row 1234\..*Row 1250\..*screens above the view.*screens below the view/s);
    expect(view).not.toMatch(/Row (?:1230|1300)\./);
  });

  test('of a wait counts text that comes into an editor, and tells of text that was there', async () => {
    const run = await errand.start((await errand.serve('<textarea id="f">Dear Sam</textarea>')).url());
    expect(await run.call('wait', { text: 'Dear Sam', seconds: 0 })).toContain('an editor that held it already');
    const waiting = run.call('wait', { text: 'currency', seconds: 60 });
    await run.page.evaluate(`setInterval(() => { f.value = f.value === '' ? 'currency = USD' : '' }, 400)`);
    expect(await waiting).toContain('"currency" is on the page');
  });

  test('includes a far live region however its politeness is spelt, unless it is off', async () => {
    const regions = ['polite', 'Assertive', 'true', 'off'].map((value) => `<p aria-live="${value}"></p>`).join('');
    const site = await errand.serve(`<button onclick="tell()">Show</button><table>${rows(2000)}</table>${regions}
      <script>function tell() {
        for (const region of document.querySelectorAll('p')) region.textContent = 'Said ' + region.getAttribute('aria-live');
      }</script>`);
    const run = await errand.start(site.url('/'));
    const result = await run.call('click', { ref: run.ref('button', 'Show') });
    expect(result).toContain('Beyond the view:\nSaid polite\nSaid Assertive\nSaid true');
    expect(result).not.toContain('Said off');
  });
});
