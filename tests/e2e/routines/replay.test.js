import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { approveToEnd, play } from './inn.js';

const FIELDS = ['Name', 'Street', 'Town', 'Postcode', 'Phone'];

/** Three pages. After a `redesign`, every id, class and position differs. */
function shop(look) {
  const arrange = (parts) => (look.redesign ? parts.toReversed() : parts).join('\n');
  const tag = (name) => (look.redesign ? `id=x${name} class=new-${name}` : `id=${name} class=old`);
  const nav = () =>
    arrange(['details', 'addresses', 'help'].map((page) => `<a href=/${page} ${tag(page)}>Open ${page}</a>`));
  const row = (who) =>
    `<li ${tag(who)}>${who} house <button onclick="confirmRemoval('${who}')">${look.remove ?? 'Remove'}</button>`;
  return {
    '/': nav,
    '/help': () => `${nav()}<p>Ask us anything.</p>`,
    '/details': () =>
      `${nav()}<form method=post action=/details>${arrange([
        ...FIELDS.map((field) => `<p><label>${field} <input name=${field} ${tag(field)}></label></p>`),
        '<p><label>Size <select name=Size><option>Small<option>Large</select></label></p>',
        `<p><label><input type=checkbox name=News ${look.redesign ? '' : 'checked'}> Newsletter</label></p>`,
        '<details><summary>Extras</summary><label><input type=checkbox name=Gift> Gift wrap</label></details>',
      ])}<button>Save</button></form>`,
    'POST /details': (_, response) => void response.writeHead(303, { location: '/' }).end(),
    '/addresses': () => `${nav()}<ul>${arrange((look.houses ?? ['Old', 'New', 'Lake']).map(row))}</ul>
      <script>const confirmRemoval = (who) => fetch('/addresses/' + who, { method: 'DELETE' })</script>`,
  };
}

inEachBrowser('a saved run', (errand) => {
  const effects = (site) => site.writes.map(({ path, body }) => [path, Object.fromEntries(new URLSearchParams(body))]);
  const saved = (run) => errand.command('routineFrom', { conversation: run.conversation.id });
  const click = (run, role, name, which) => run.call('click', { ref: run.ref(role, name, which) });

  async function recordRemoval(site) {
    const run = await errand.start(site.url('/addresses'), { approveAll: true });
    await click(run, 'button', 'Remove', { after: 'Old house' });
    await run.finish();
    site.requests.length = 0;
    return (await saved(run)).routine;
  }

  test('of 15 steps replays with no model on a redesigned page, and still asks', async () => {
    const look = {};
    const site = await errand.serve(shop(look));
    const run = await errand.start(site.url(), { approveAll: true });
    await click(run, 'link', 'Open help');
    await run.call('navigate', { to: 'back' });
    await run.call('click', { ref: 'nothing' });
    await click(run, 'link', 'Open details');
    for (const field of FIELDS)
      await run.call('fill', { fields: [{ ref: run.ref('textbox', field), value: `My ${field}` }] });
    await run.call('fill', { fields: [{ ref: run.ref('combobox', 'Size'), value: 'large' }] });
    await click(run, 'checkbox', 'Newsletter');
    await click(run, 'button', 'Extras');
    await click(run, 'checkbox', 'Gift wrap');
    await run.call('press', { keys: 'Tab', ref: run.ref('textbox', 'Phone') });
    await click(run, 'button', 'Save');
    await click(run, 'link', 'Open addresses');
    await run.call('wait', { text: 'Lake house' });
    await click(run, 'button', 'Remove', { after: 'Old house' });
    await run.finish();

    const { routine, leftOut } = await saved(run);
    expect([routine.steps.length, leftOut]).toEqual([15, []]);
    expect(routine.inputs).toContainEqual({ name: 'town', default: 'My Town' });
    const [expected, asked] = [effects(site), errand.model.requests.length];
    expected[0][1].Town = 'Oslo';
    site.requests.length = 0;
    look.redesign = true;

    const replay = await play(errand, routine, { inputs: { town: 'Oslo' } });
    expect(await approveToEnd(replay)).toMatchObject({ reason: 'finished' });
    expect(effects(site)).toEqual(expected);
    expect(replay.cards.map(({ concerns }) => concerns)).toEqual([['submit'], ['delete']]);
    expect(site.requests.map(({ path }) => path)).not.toContain('/help');
    expect(errand.model.requests).toHaveLength(asked);
  });

  test('is repaired by one agent step when a control is renamed, and then needs no model', async () => {
    const look = {};
    const site = await errand.serve(shop(look));
    const routine = await recordRemoval(site);
    look.remove = 'Delete';
    errand.model.script = (request) => ({
      calls: [
        request.turn === 0 ? ['click', { ref: request.ref('button', 'Delete') }] : ['finish', { answer: 'Done.' }],
      ],
    });
    const repairing = await play(errand, routine);
    expect(await approveToEnd(repairing)).toMatchObject({ reason: 'finished' });
    const repaired = await saved(repairing);
    expect(repaired.repairs).toBe(1);

    const asked = errand.model.requests.length;
    expect(await approveToEnd(await play(errand, repaired.routine))).toMatchObject({ reason: 'finished' });
    expect(site.writes.map(({ path }) => path)).toEqual(['/addresses/Old', '/addresses/Old']);
    expect(errand.model.requests).toHaveLength(asked);
  });

  test.each([
    [['New'], /Step 1 .*has no button "Remove"/],
    [['Old', 'New', 'Old'], /Step 1 .*more than one/],
  ])('guesses no target among %j, and names the step', async (houses, message) => {
    const look = {};
    const site = await errand.serve(shop(look));
    const routine = await recordRemoval(site);
    await errand.command('deleteProfile', { id: errand.model.profile.id });
    look.houses = houses;
    expect((await approveToEnd(await play(errand, routine))).message).toMatch(message);
    expect(site.writes).toEqual([]);
  });

  test('tells fields of one name apart by their headings, and radios by their questions', async () => {
    const question = (name) =>
      `<fieldset><legend>${name}?</legend><label><input type=radio name=${name}>No</label></fieldset>`;
    const address = (name) => `<h2>${name}</h2><p><label>City <input name=${name}></label></p>`;
    let parts = [question('Smoker'), question('Driver'), address('Billing'), address('Shipping')];
    const site = await errand.serve({
      'GET /': () => `<form method=post>${parts.join('')}<button>Save</button></form>`,
    });
    const run = await errand.start(site.url(), { approveAll: true });
    const fields = [
      { ref: run.ref('radio', 'No', { after: 'Driver' }), value: 'true' },
      { ref: run.ref('textbox', 'City', { after: 'Shipping' }), value: 'Oslo' },
    ];
    await run.call('fill', { fields, submit: true });
    await run.finish();
    const { routine } = await saved(run);
    await errand.command('deleteProfile', { id: errand.model.profile.id });
    parts = parts.toReversed();
    expect(await approveToEnd(await play(errand, routine))).toMatchObject({ reason: 'finished' });
    expect(effects(site)).toEqual(Array(2).fill(['/', { Driver: 'on', Billing: '', Shipping: 'Oslo' }]));
  });

  test('keeps no password that the model typed', async () => {
    const site = await errand.serve('<input aria-label=User><input type=password aria-label=Password>');
    const run = await errand.start(site.url(), { task: 'Log in as ann with opensesame' });
    const fields = [
      { ref: run.ref('textbox', 'User'), value: 'ann' },
      { ref: run.ref('textbox', 'Password'), value: 'opensesame' },
    ];
    await run.call('fill', { fields });
    await run.finish();
    const { routine } = await saved(run);
    expect(routine.steps.map(({ type }) => type)).toEqual(['fill', 'hand_over']);
    expect(JSON.stringify(routine)).not.toContain('opensesame');
  });
});
