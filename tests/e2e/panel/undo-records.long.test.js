import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { undo } from './undoing.js';

const ticketsPage = (owners) => `<h1>Tickets</h1>
  <nav><button onclick="show(0)">Ticket A</button></nav><aside><button onclick="show(1)">Ticket B</button></aside>
  <label>Owner <input id=owner onchange="store()"></label>
  <script>
    const owners = ${JSON.stringify(owners)};
    function show(index) { window.index = index; owner.value = owners[index]; }
    function store() { owners[index] = owner.value; fetch('/save', { method: 'PUT', body: JSON.stringify(owners) }); }
    show(0);
  </script>`;

inEachBrowser('undo', (errand) => {
  test('gives each record of one pane its own value back', async () => {
    let owners = ['Ann', 'Bob'];
    const site = await errand.serve({
      '/': () => ticketsPage(owners),
      'PUT /save': ({ body }) => {
        owners = JSON.parse(body);
        return 'ok';
      },
    });
    const run = await errand.start(site.url(), { approveAll: true });
    const [owner, ...tickets] = [
      run.ref('textbox', 'Owner'),
      run.ref('button', 'Ticket A'),
      run.ref('button', 'Ticket B'),
    ];
    for (const ref of tickets) {
      await run.call('click', { ref });
      await run.call('fill', { fields: [{ ref: owner, value: 'Zoe' }] });
    }
    await run.finish();
    expect(owners).toEqual(['Zoe', 'Zoe']);

    expect(await undo(errand, run)).toMatchObject({ outcome: 'done' });
    expect(owners).toEqual(['Ann', 'Bob']);
  });
});
