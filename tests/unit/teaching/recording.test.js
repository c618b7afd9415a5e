// biome-ignore-all lint/suspicious/noTemplateCurlyInString: routines write their variables so
import { describe, expect, test } from 'vitest';
import { withoutSecrets } from '../../../utils/host/teaching/secrets';
import { inEnglish } from '../../../utils/i18n/messages';
import { assemble } from '../../../utils/routines/assemble';
import { withVariables } from '../../../utils/routines/binding';
import { parseRoutine } from '../../../utils/routines/parse';
import { quotedValues } from '../../../utils/routines/quoted-values';
import { fillIn } from '../../../utils/routines/steps';
import { deedsOf } from '../../../utils/routines/teaching/deeds';

const SITE = 'https://a.example';
const target = (role, name, more) => ({ ref: name, role, name, surroundings: '', ...more });
const arrived = (path, by = 'link', wasRedirected = false) => ({
  kind: 'arrived',
  url: SITE + path,
  by,
  wasRedirected,
});
const click = (name, role = 'button', more = {}) => ({ kind: 'click', target: target(role, name), ...more });
const edit = (name, value, more) => ({ kind: 'edit', target: target('textbox', name), value, ...more });
const password = (name = 'Password') => edit(name, '', { secret: 'password' });
const goesTo = (path) => [{ kind: 'leaving' }, arrived(path)];

function taught(...entries) {
  const log = entries.flat().map((entry) => ({ tab: 1, ...entry }));
  const { start, deeds } = deedsOf(log, inEnglish);
  return parseRoutine(JSON.stringify(assemble(deeds, { name: 'taught', start })));
}

const outline = (steps) => steps.map((step) => (step.steps ? outline(step.steps) : (step.to ?? step.type)));

describe('an input', () => {
  test.each([
    [
      { to: 'https://admin/wp-admin/admin/x?user=admin&page=admin.php#admin' },
      'https://admin/wp-admin/${who}/x?user=${who}&page=admin.php#admin',
    ],
    [{ name: 'admin' }, '${who}'],
    [{ name: 'Site admin' }, 'Site admin'],
    [{ path: '/admin' }, '/admin'],
    [{ within: 'admin admin@a.example wp-admin "admin".' }, '${who} admin@a.example wp-admin "${who}".'],
  ])('stands only for whole values in %j', (part, bound) => {
    expect(Object.values(withVariables(part, { who: 'admin' }))).toEqual([bound]);
  });

  test('is found encoded in an address, and after a dollar sign', () => {
    const values = { q: 'green tea', sum: '250' };
    const bound = withVariables({ to: '/green%20tea?q=green+tea', text: '$250 of 1,250' }, values);
    expect(fillIn(bound, { q: 'a/b', sum: '9' })).toEqual({ to: '/a%2Fb?q=a%2Fb', text: '$ 9 of 1,250' });
  });
});

describe('a recording', () => {
  test('keeps the last value of a field, and one double click', () => {
    const entries = [click('Name', 'textbox'), edit('Name', 'A'), edit('Name', 'Ann'), click('Doc'), click('Doc')];
    const { inputs, steps } = taught(arrived('/'), entries, click('Doc', 'button', { how: 'double' }));
    expect([inputs, outline(steps)]).toEqual([[{ name: 'name', default: 'Ann' }], ['fill', 'click']]);
  });

  test('makes a dropdown’s choice an input, and one hand-over of a code in boxes', () => {
    const city = { ...edit('City', 'os'), target: target('combobox', 'City') };
    const digits = ['1', '2', '3'].map((box) => edit(box, '', { secret: 'code' }));
    const choices = [click('Size', 'combobox'), click('Large', 'option'), city, click('Oslo', 'option')];
    const { inputs, steps } = taught(arrived('/'), choices, digits);
    expect(inputs.map((input) => input.default)).toEqual(['Large', 'Oslo']);
    expect(outline(steps)).toEqual(['fill', 'fill', 'hand_over']);
  });

  test('makes one input of a date from a calendar, of a button’s option and of a suggestion', () => {
    const date = { kind: 'choose', target: target('textbox', 'Day'), value: '2031-04-03', openedBy: 'Day' };
    const { inputs, steps } = taught(
      [arrived('/'), click('Day', 'textbox'), click('Next month'), click('3', 'cell'), date],
      [click('Urgency'), click('High', 'option'), edit('Owner', 'mar'), click('Maria Lang', 'listitem')],
    );
    expect(inputs.map((input) => input.default)).toEqual(['2031-04-03', 'High', 'Maria Lang']);
    expect(steps.map((step) => step.target?.name)).toEqual([undefined, 'Urgency', '${urgency}', undefined, '${owner}']);
  });

  test('keeps nothing of the record that was searched for, in a row or in a message', () => {
    const box = target('checkbox', 'Select', { inRow: true, surroundings: 'Berg AG Bonn' });
    const { steps } = taught(
      [arrived('/'), edit('Search', 'berg'), { kind: 'choose', target: box, value: 'true' }],
      [click('Save'), { kind: 'status', text: 'Berg AG was saved' }],
    );
    expect([steps[1].fields[0].target.within, steps[2].expect.text]).toEqual(['${search}', 'was saved']);
  });

  test('has the addresses that the user went to, and not those that the page did', () => {
    const { url, steps } = taught(
      arrived('/idle'),
      [{ kind: 'asked', url: `${SITE}/start` }, arrived('/start/home', 'address')],
      [click('Open'), { kind: 'leaving' }, arrived('/next', 'address')],
      arrived('/start/home', 'history'),
      [{ kind: 'asked', url: `${SITE}/short` }, arrived('/long', 'address')],
      arrived('/long', 'reload'),
    );
    expect([url, outline(steps)]).toEqual([`${SITE}/start`, ['click', 'back', `${SITE}/short`, 'reload']]);
  });

  test('opens a tab that the user added, and switches back', () => {
    const other = [{ kind: 'joined', url: `${SITE}/b` }, arrived('/b'), click('B')].map((entry) => ({
      ...entry,
      tab: 2,
    }));
    const { steps } = taught(arrived('/'), click('A'), other, click('C'));
    expect(steps.map(({ action, type }) => action ?? type)).toEqual(['click', 'open', 'click', 'switch', 'click']);
  });

  test('stores a saved secret by its name, and no other', () => {
    const secrets = [{ site: 'a.example', name: 'key', value: 'sesame' }];
    const kept = (entry, url) => withoutSecrets(entry, url, secrets).value;
    const typed = edit('Password', 'sesame', { secret: 'password' });
    expect([kept(typed, SITE), kept(typed, 'https://b.example'), kept(edit('Note', 'sesame'), SITE)]).toEqual([
      '{{key}}',
      '',
      '{{key}}',
    ]);
    expect(
      withoutSecrets({ kind: 'asked', url: 'https://u:sesame@a.example/?pass=sesame' }, SITE, []).url,
    ).not.toContain('sesame');
  });
});

describe('a login is done only when it is asked for', () => {
  const form = [edit('User', 'admin'), password(), click('Enter')];
  const condition = (name) => ({ target: { name } });

  test('after a redirect', () => {
    const { url, steps } = taught(arrived('/login', 'address', true), form, goesTo('/orders'), click('admin', 'link'));
    expect(url).toBe(`${SITE}/orders`);
    expect(steps).toMatchObject([{ condition: condition('Password') }, { target: { name: 'admin' } }]);
  });

  test('on a page that was opened for it', () => {
    const { url, steps } = taught(arrived('/login'), form, goesTo('/home'), click('New'));
    expect([url, outline(steps[0].otherwise)]).toEqual([`${SITE}/login`, [`${SITE}/home`]]);
  });

  test('behind a link, over two pages and with a code', () => {
    const { steps } = taught(
      [arrived('/'), click('Log in', 'link'), ...goesTo('/id')],
      [edit('Email', 'a@a.example'), click('Next'), ...goesTo('/login')],
      [password(), click('Show'), click('Next'), ...goesTo('/code')],
      [edit('Code', '', { secret: 'code' }), click('Verify'), ...goesTo('/'), click('New')],
    );
    expect(steps).toMatchObject([{ condition: condition('Log in'), steps: { length: 5 } }, { type: 'click' }]);
  });

  test('in the middle, where the step before it expects no login page', () => {
    const { steps } = taught(arrived('/'), click('Orders', 'link'), goesTo('/signin'), form, goesTo('/orders'));
    expect([outline(steps), steps[0].expect]).toEqual([['click', ['fill', 'hand_over', ['click']]], undefined]);
  });

  test('and a new password is no login', () => {
    const { steps } = taught(arrived('/me'), password('New password'), password('Again'), click('Save'));
    expect(outline(steps)).toEqual(['hand_over', 'hand_over', 'click']);
  });
});

describe('a quoted value', () => {
  const readings = (text, answer, given = []) =>
    quotedValues([{ text, url: SITE, given, typedLater: [] }], answer).map(({ reading }) => reading);

  test.each([
    ['Total $42.00\nTax $2.00', 'It is $42.00.', { label: 'Total' }],
    ['Weight: 12 kg', 'It weighs 12 kilos', { label: 'Weight' }],
    ['Name | Ann\nCity | Oslo', 'She lives in Oslo', { label: 'City' }],
    ['## Open tickets\n7', 'There are 7 open tickets', { label: 'Open tickets' }],
    ['Id | Item | Stock\n1 | [4] link "Mug" | 3\n2 | Lamp | 3', 'Mug: 3 left', { label: 'Mug', column: 'Stock' }],
    ['[3] textbox "Email" value="a@a.example"', 'It is a@a.example', { target: { role: 'textbox', name: 'Email' } }],
    ['余额：88元', '余额是88元。', { label: '余额' }],
  ])('is found in %j', (text, answer, reading) => {
    expect(readings(text, answer)).toEqual([reading]);
  });

  test('is not one that the user gave, a part of another number, or in the address', () => {
    expect(
      readings(`Page: Order 12 - ${SITE}\nOrder: 1042\nItems: 42`, 'Order 1042 of 12 is saved', ['Save order 1042']),
    ).toEqual([]);
  });
});
