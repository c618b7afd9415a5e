import { expect, test } from 'vitest';
import { undoOf } from '../../../utils/host/undo/routine';
import { callRecords } from '../../../utils/journal/call-records';
import { reversalsOf, savedFormsOf } from '../../../utils/journal/undo';
import { routineSchema } from '../../../utils/protocol/routines';
import { approvalCard, clickOn, closed, decided, dispatched, journalOf, reply, result } from '../../support/journal.js';

const write = (outcome) => ({ kind: 'write', key: 'k', method: 'POST', url: 'https://shop.example/save', outcome });

function moveOn(role, name, { inRow, ...rest } = {}) {
  const [move] = clickOn(name).moves;
  return { ...move, target: { ref: name, role, name, surroundings: inRow ?? '', inRow: Boolean(inRow) }, ...rest };
}

function call(tool, args, move, { details = [], answered, harm, status = 'ok', ...rest } = {}) {
  const [id, intent] = [crypto.randomUUID(), { kind: 'act', moves: [move] }];
  const raised = approvalCard(id, id, intent);
  return [
    reply(id, tool, args),
    ...(harm ? [{ ...raised, card: { ...raised.card, concerns: [harm] } }, closed(id, 'approve')] : []),
    harm ? decided(id, intent, 'destructive', 'approved') : decided(id, intent),
    dispatched(id),
    result(id, status, { details: [...details, ...(answered ? [write(answered)] : [])], ...rest }),
  ];
}

function set(name, from, to, outcome, facts) {
  const move = moveOn('textbox', name, { gesture: 'edit', value: to, before: from, previous: from, ...facts });
  const details = [{ kind: 'action', action: 'fill', target: move.target, failed: false, value: to }];
  return call('fill', {}, move, { details, ...outcome });
}

const click = (role, name, outcome, facts) => call('click', { ref: name }, moveOn(role, name, facts), outcome);
const save = (outcome, facts) => click('button', 'Save', { answered: 'accepted', harm: 'submit', ...outcome }, facts);
const autosave = (name, from, to, facts) => set(name, from, to, { answered: 'accepted' }, facts);
const saveOf = (...labels) => save({}, { changes: labels.map((label) => ({ label, from: '1', to: '2' })) });

function inBrief(step) {
  if (step.type === 'fill') return step.fields.map(({ target, value }) => `${target.name}=${value}`).join(' ');
  if (step.type === 'if') return `${inBrief(step.steps[0])}?`;
  return step.type === 'click' ? (step.target.within ?? step.target.name) : step.type;
}

test.each([
  ['a field set twice', [set('A', '1', '2'), set('B', '', 'x'), set('A', '2', '3'), save()], ['A=1 B=', 'Save']],
  [
    'a field saved twice',
    [set('A', '1', '2'), save(), set('A', '2', '3'), save()],
    ['A=2', 'Save', 'navigate', 'A=1', 'Save'],
  ],
  ['a draft that is saved as it is typed', [set('A', '1', '2', { answered: 'accepted' })], ['A=1']],
  [
    'an autosave, and then a click that does something else',
    [set('A', '1', '2', { answered: 'accepted' }), click('button', 'Archive', { answered: 'accepted', harm: 'write' })],
    ['A=1'],
  ],
  [
    'a save that is confirmed',
    [
      set('A', '1', '2'),
      save({ answered: undefined }),
      click('button', 'Yes', { answered: 'accepted', harm: 'write' }),
    ],
    ['A=1', 'Save?', 'Yes'],
  ],
  [
    'fields behind a button and a tab',
    [click('button', 'Edit'), set('A', '1', '2'), click('tab', 'More'), set('B', '3', '4'), save()],
    ['Edit?', 'A=1', 'More', 'B=3', 'Save'],
  ],
  [
    'a row that shows the new value',
    [click('button', 'Edit', {}, { inRow: 'Ann, Annecy' }), set('Name', 'Ann', '$&'), save()],
    ['$&, Annecy', 'Name=Ann', 'Save'],
  ],
  [
    'two rows that had the same value',
    ['Apples', 'Pears'].flatMap((name, at) => [
      click('button', 'Edit', {}, { inRow: `${name} 100` }),
      set(name, '100', `12${at}`),
      save(),
    ]),
    ['Pears 121', 'Pears=100', 'Save', 'navigate', 'Apples 120', 'Apples=100', 'Save'],
  ],
  [
    'a row that showed a short value',
    [click('button', 'Edit', {}, { inRow: 'Apples 12' }), set('Count', '12', '15'), save()],
    ['Apples ', 'Count=12', 'Save'],
  ],
  [
    'an edit that was left unsaved',
    [set('A', '1', '2'), click('link', 'Away', { navigated: true }), save()],
    undefined,
  ],
  ['a field that ends as it began', [set('A', '1', '2'), set('A', '2', '1'), save()], undefined],
  ['a save that was refused', [set('A', '1', '2'), save({ answered: 'refused', status: 'failed' })], undefined],
  ['a save with no answer', [set('A', '1', '2'), save({ answered: 'unknown', status: 'unknown' })], undefined],
  [
    'a save that went through at the second try',
    [set('A', '1', ''), save({ answered: 'refused', status: 'failed' }), set('A', '', '2'), save()],
    ['A=1', 'Save'],
  ],
  [
    'a form that came back as a preview',
    [
      set('A', '1', '2'),
      click('button', 'Preview', { answered: 'accepted', navigated: true }),
      set('A', '2', '3'),
      save(),
    ],
    undefined,
  ],
  ...[
    ['button', 'Bob'],
    ['button', 'Zoe'],
    ['tab', 'Bob'],
  ].map(([role, owner]) => [
    `two records in one pane, each behind a ${role}, the second of which held ${owner}`,
    [click(role, 'One'), autosave('Owner', 'Ann', 'Zoe'), click(role, 'Two'), autosave('Owner', owner, 'Max')],
    ['Two', `Owner=${owner}`, 'navigate', 'One', 'Owner=Ann'],
  ]),
  [
    'a draft with two tabs that is then saved',
    [autosave('A', '1', '2'), click('tab', 'More'), set('B', '3', '4'), save()],
    ['A=1', 'More', 'B=3', 'Save'],
  ],
  ['a field that took another value between two edits', [set('A', '1', '2'), set('A', '7', '3'), save()], undefined],
  ['a button that may change a value', [set('A', '1', '2'), click('button', 'Increase'), save()], undefined],
  [
    'a button of a row between two edits',
    [set('A', '1', '2'), click('button', '+', {}, { inRow: 'Apples' }), set('B', '1', '2'), save()],
    undefined,
  ],
  [
    'a wizard',
    [set('A', '1', '2'), click('button', 'Next', {}, { page: 'Step 1' }), save({}, { page: 'Review' })],
    ['A=1', 'Next?', 'Save'],
  ],
  ['a save of the edited fields', [set('A', '1', '2'), saveOf('A')], ['A=1', 'Save']],
  ['a save of another field too', [click('button', 'Increase'), set('A', '1', '2'), saveOf('A', 'Count')], undefined],
  ['a save of another row too', [set('A', '1', '2'), saveOf('A', 'A')], undefined],
  ['a payment', [set('Amount', '1', '2'), save({ harm: 'pay' })], undefined],
  ['a choice from a custom list', [set('A', '1', '2'), click('option', 'Red'), save()], undefined],
  ['a field whose earlier value is not known', [set('A', '1', '2'), set('B', undefined, '2'), save()], undefined],
])('the undo of %s', (_, calls, steps) => {
  const undo = undoOf(savedFormsOf(callRecords(journalOf(...calls))));
  expect(undo && routineSchema.parse(undo.routine).steps.map(inBrief)).toEqual(steps);
});

const formsOf = (...calls) => savedFormsOf(callRecords(journalOf(...calls)));

test('a button between two edits is pressed only if the next control is not there', () => {
  const forms = formsOf(set('A', '1', '2'), click('button', 'Up'), click('tab', 'More'), set('B', '1', '2'), save());
  expect(undoOf(forms).routine.steps[1].condition).toMatchObject({ target: { name: 'More' }, not: true });
});

test('the values that would go back name their row, or the one that they were opened from', () => {
  const forms = formsOf(
    autosave('Count', '1', '2', { inRow: 'Apples' }),
    click('button', 'Open', {}, { inRow: 'Pears' }),
    autosave('Owner', 'Ann', 'Zoe'),
  );
  expect(forms.flatMap(reversalsOf).map(({ row }) => row)).toEqual(['Apples', 'Pears']);
});
