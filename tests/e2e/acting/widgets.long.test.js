// Widgets whose name, state or way of finishing is not where markup would put it.
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { withoutRefs } from '../reading/helpers.js';
import { startHands } from './hands.js';

const UNSEEN = 'style="position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0)"';
const star = (count) =>
  `<label for=s${count}><span>☆</span><span ${UNSEEN}>${count} Stars</span></label><input ${UNSEEN} type=radio id=s${count}>`;

const LIST_WITH_OK = `<input id=field aria-label=Regions role=combobox readonly onclick="layer.hidden = false"
    onkeydown="layer.hidden = true">
  <div id=layer style="position: absolute" hidden onmousedown="return false">
    <div role=listbox aria-multiselectable=true onclick="event.target.ariaSelected = true">
      <div role=option>Baltic</div><div role=option>Iberia</div><div role=option>Nordic</div></div>
    <button onclick="field.value = [...layer.querySelectorAll('[aria-selected]')].map((each) => each.textContent);
      layer.hidden = true">OK</button></div>`;

inEachBrowser('widgets', (errand) => {
  async function open(html) {
    const site = await errand.serve({ '/': html });
    return { site, ...(await startHands(errand, site.url())) };
  }

  test.each([
    ['a star by its hidden words', star(2) + star(3), 'radio "2 Stars" radio "3 Stars"'],
    [
      'a tick that calls itself pressed',
      '<button role=checkbox aria-pressed=true>Paid</button>',
      'checkbox "Paid" checked\n',
    ],
    [
      "an icon's name, and not its tooltip's key",
      '<button data-tooltip=Jt0y01XsL7sxQzVl_Zz4l><i class="fa fa-check">&nbsp;</i></button>',
      'button "check"',
    ],
    ['the title around a switch', '<div title=Active><input type=checkbox role=switch></div>', 'switch "Active"'],
    [
      'the words that are drawn before a field',
      '<div style="display: flex; line-height: 30px"><div><div>Code</div><div>Town</div></div><div><div><input></div><div><input name=f1></div></div></div>',
      'textbox "Town"',
    ],
    [
      'the same where all is placed by coordinates',
      [
        [0, 0, 'Weight'],
        [0, 40, 'Pulse'],
        [90, 0, '<input>'],
        [90, 40, '<input>'],
      ]
        .map(([left, top, html]) => `<div style="position: absolute; left: ${left}px; top: ${top}px">${html}</div>`)
        .join(''),
      /textbox "Weight".*textbox "Pulse"/s,
    ],
    ['the words under a field', '<div><input name=f0><div>Street</div></div>', 'textbox "Street"'],
  ])('a view gives %s', async (_, html, lines) => {
    const { run } = await open(html);
    expect(withoutRefs(run.view)).toMatch(lines);
  });

  test('a list that waits for its own OK is given it', async () => {
    const { fill, page, failures } = await open(LIST_WITH_OK);
    await fill(['combobox', 'Regions'], 'Baltic, Nordic');
    expect([await page.$eval('#field', ({ value }) => value), failures()]).toEqual(['Baltic,Nordic', []]);
  });

  test.each([
    ['a search', 'placeholder=Search', '<button>Add Row</button>', 'Enter'],
    ['a name that is changed in place', 'aria-label=Name value=Draft', '<button>+ Add tag</button>', 'Enter'],
    ['a field beside an opener', 'aria-label=Tags', '<button aria-haspopup=dialog>Description</button>', 'Enter'],
    ['a field that loses its placeholder', 'placeholder=Search name=query oninput="placeholder = `` "', '', 'Enter'],
    ['a field in a bar', 'aria-label=Name', '</b></b><button>Share</button><button>History</button>', 'Enter'],
    ['a new entry', 'aria-label=Task', '<button>Add</button>', 'click'],
  ])('fill submits %s in its own way', async (_, attributes, beside, way) => {
    const { fill, page, failures } =
      await open(`<div onclick="if (event.target.type === 'submit') document.title = 'click'">
      <b><b><input ${attributes} onkeydown="if (event.key === 'Enter') document.title = 'Enter'">${beside}</div>`);
    await fill(['textbox'], 'Kim', { submit: true });
    expect([await page.title(), failures()]).toEqual([way, []]);
  });

  test('fill submits by Save, though a Delete comes first', async () => {
    const { fill, site } = await open(`<form action=/done><input aria-label=Name name=name>
      <input type=submit name=by value=Delete><input type=submit name=by value=Save></form>`);
    await fill(['textbox'], 'Kim', { submit: true });
    expect(site.requests.find(({ path }) => path === '/done').query).toEqual({ name: 'Kim', by: 'Save' });
  });

  test("a card that is dragged to a table's heading goes into that column", async () => {
    const { drag, find, page } = await open(`<table><thead><tr><th>Open<th width=200>Done</thead>
      <tr><td><div draggable=true id=card>Fix login</div>
      <td id=done ondragover="return false" ondrop="this.append(card)"></table>`);
    await drag(['draggable', 'Fix login'], await find('Done'));
    expect(await page.$eval('#done', ({ textContent }) => textContent)).toBe('Fix login');
  });

  test("Tab leaves a page's only field", async () => {
    const { type, press } = await open(`<input aria-label=Carrier onblur="value = 'None'">`);
    await type('Evergreen', ['textbox', 'Carrier']);
    expect(await press('Tab')).toContain('value="None"');
  });
});
