// Which record a card says that a step is for.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { startHands } from '../acting/hands.js';

const row = (name) => `<tr><td>${name}<td><button aria-label="More for ${name}" onclick="show('${name}')"></button>`;
const page = (menu) => `<table>${row('Owls')}${row('Larks')}</table><button onclick="show('all')">Tools</button>
  <div id=menu role=menu style="position: absolute; top: 200px" ${menu}>
    <div role=menuitem onclick="fetch('/birds/' + chosen, { method: 'DELETE' })">Delete</div>
    <div role=menuitem onclick="menu.hidden = true; editor.showModal()">Rename</div></div>
  <dialog id=editor><input aria-label=Name><button>Save</button></dialog>
  <script>let chosen; const show = (name) => { chosen = name; menu.hidden = false }</script>`;

inEachBrowser('subjects', (errand) => {
  async function open(html, options) {
    const site = await errand.serve({ '/': html });
    const hands = await startHands(errand, site.url(), options);
    const subjects = () => hands.run.eventsOf('card_raised').map(({ card }) => card.intent.moves.at(-1).openedFrom);
    return { site, subjects, ...hands };
  }

  test('a menu at the end of the page is for the row that opened it', async () => {
    const { click, subjects } = await open(page('hidden'));
    await click(['button', 'More for Larks']);
    await click(['menuitem', 'Delete']);
    expect(subjects()).toEqual([expect.stringContaining('Larks')]);
  });

  test('so is the dialog that the menu leads to', async () => {
    const { click, fill, subjects } = await open(page('hidden'));
    await click(['button', 'More for Owls']);
    await click(['menuitem', 'Rename']);
    await fill(['textbox', 'Name'], 'Tawny owls', { submit: true });
    expect(subjects()).toEqual([expect.stringContaining('Owls')]);
  });

  test.each([
    ['was there before', '', ['More for Owls']],
    ['was opened again from elsewhere', 'hidden', ['More for Owls', 'Tools']],
  ])('a menu that %s names no row', async (_, menu, buttons) => {
    const { click, subjects } = await open(page(menu));
    for (const name of buttons) await click(['button', name]);
    await click(['menuitem', 'Delete']);
    expect(subjects()).toEqual([undefined]);
  });

  test('an approval does not follow the menu to a row that the user opens', async () => {
    const { click, run, page: tab, site } = await open(page('hidden'), { approveAll: false });
    await click(['button', 'More for Owls']);
    await click(['menuitem', 'Delete']);
    await tab.click('[aria-label="More for Larks"]');
    await run.approve();
    expect(run.cards.map(({ intent }) => intent.moves[0].openedFrom)).toEqual([
      expect.stringContaining('Owls'),
      undefined,
    ]);
    expect(site.writes).toEqual([]);
  });
});
