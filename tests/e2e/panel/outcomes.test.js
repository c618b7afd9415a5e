import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { OpenPage } from './open-page.js';

const NOTES = ['Taxes', 'Holiday', 'Recipes'];

inEachBrowser('what changed', (errand) => {
  test('lists what went through, sets apart what is unknown, and shows a refusal on its step', async () => {
    const rows = NOTES.map(
      (note) => `<li>${note} <button onclick="fetch('/${note}', {method: 'DELETE'})">Delete</button>`,
    );
    const site = await errand.serve({
      '/': `<ul>${rows.join('')}</ul>`,
      '/Holiday': (_, response) => void response.writeHead(422).end('{"message": "This note is locked."}'),
      '/Recipes': (_, response) => void response.writeHead(504).end(),
    });
    const run = await errand.start(site.url(), { approveAll: true });
    const view = await OpenPage.open(errand, 'sidepanel.html');
    for (const ref of NOTES.map((after) => run.ref('button', 'Delete', { after }))) await run.call('click', { ref });
    expect(await view.text('.step[data-state=failed]')).toMatch(
      /refused DELETE .*Holiday with status 422\. This note is locked/,
    );

    await run.finish();
    expect(await view.text('.changes')).toMatch(
      /^What changed.*Taxes\s*Errand cannot bring back.*Outcome unknown.*Recipes.*no answer was seen/s,
    );
    expect(await view.text('.ending')).not.toContain('Holiday');
  });
});
