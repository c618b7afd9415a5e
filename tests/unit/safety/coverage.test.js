import { describe, expect, test } from 'vitest';
import { callRecords } from '../../../utils/journal/call-records';
import { changeMadeBy } from '../../../utils/journal/outcomes';
import { settingsSchema } from '../../../utils/protocol/settings';
import { judge } from '../../../utils/safety/judge';
import { answersDialog } from '../../../utils/safety/repeats';
import { act, link, move, request, SHOP, submit, typing } from './facts.js';

/** Plays the gate's part on a journal, and approves every card. */
function task(mode = 'normal') {
  const events = [{ type: 'run_started', url: SHOP, allowedSites: [] }];
  let call;
  /** Gives the verdict. */
  function clear(intent, wider) {
    const judgement = judge(intent, { events, call, settings: settingsSchema.parse({ mode }), readOnly: false });
    const { risk, concerns, covered, refusal } = judgement;
    const verdict = refusal ? 'refused' : covered ? 'covered' : concerns.length > 0 ? 'approved' : 'allowed';
    if (verdict === 'approved') {
      events.push({ type: 'card_raised', id: call, call, card: { kind: 'approval', intent, ...judgement } });
      events.push({ type: 'card_closed', id: call, answer: { choice: 'approve', ...wider } });
    }
    events.push({ type: 'call_decided', call, intent, risk, verdict, counted: covered?.counted });
    return verdict;
  }
  function step(facts, wider) {
    call = String(events.length);
    events.push({ type: 'reply', calls: [{ id: call }] });
    const verdict = clear(act(facts), wider);
    events.push({ type: 'call_dispatched', call });
    return verdict;
  }
  function end(...lines) {
    const details = lines.map((line) => {
      const [method, path, command] = line.split(' ');
      return { kind: 'write', key: line, method, url: new URL(path, SHOP).href, command, outcome: 'accepted' };
    });
    events.push({ type: 'call_result', call, status: 'ok', details });
  }
  return { events, step, clear, end };
}

function inRow(facts, heading = 'Messages') {
  return { ...facts, target: { ...facts.target, inRow: true, heading } };
}

describe('a confirmation', () => {
  const page = { url: `${SHOP}/4/delete` };
  const button = (name) => ({ ...submit(name, { action: page.url }), ...page });
  const asked = (name, rest) => move(name, { dialog: 'Delete this note?', ...rest });
  const bulk = submit('Go', { fields: { action: 'delete_selected', row: '9' } });
  const inRecord = (name, record) => inRow(move(name, { surroundings: `${record} ${name}` }));
  function handedBack(fields) {
    const answer = submit('Yes, I’m sure', { fields: { action: 'delete_selected', ...fields } });
    for (const field of answer.form.fields) field.hidden = true;
    return answer;
  }
  test.each([
    ['on the page that a link led to', link('Delete', page.url), [], button('Yes, I’m sure'), 'covered'],
    ['in a dialog', move('Delete'), [], asked('Delete'), 'covered'],
    ['after a delete that was sent', move('Delete'), ['DELETE /a/1'], asked('Delete'), 'approved'],
    ['of a form that is handed back', bulk, ['POST /items'], handedBack({ row: '9', post: 'yes' }), 'covered'],
    ['of a form with another record', bulk, ['POST /items'], handedBack({ row: '9', other: '10' }), 'approved'],
    ['of a form with no record', bulk, ['POST /items'], handedBack({ post: 'yes' }), 'approved'],
    ['of the same form once more', bulk, ['POST /items'], submit('Delete', { fields: { row: '9' } }), 'approved'],
    ['in a dialog that a link to # opened', move('Delete'), [], { ...asked('OK'), url: `${move('').url}#` }, 'covered'],
    [
      'on a page with a way back',
      link('Delete', `${page.url}?next=/`),
      [],
      { ...button('Yes'), url: `${page.url}?next=/` },
      'covered',
    ],
    [
      'of a link that unpublishes',
      link('Unpublish', `${SHOP}/4/unpublish`),
      [],
      { ...submit('Yes, unpublish it'), url: `${SHOP}/4/unpublish` },
      'covered',
    ],
    ['in place', inRecord('Delete', 'paid'), [], inRecord('Confirm?', 'paid'), 'covered'],
    ['in the place of another record', inRecord('Delete', 'paid'), [], inRecord('Confirm?', 'misc'), 'approved'],
    ['of a deploy', move('Deploy'), [], move('Confirm deploy'), 'covered'],
    ['with choices', move('Publish'), [], move('Publish', { dialog: 'Who can read it? Everyone' }), 'approved'],
    ['of another harm', move('Deploy'), [], move('Delete', { dialog: 'Are you sure?' }), 'approved'],
    ['of more', move('Delete'), [], asked('Delete all'), 'approved'],
    ['with a fee', move('Delete'), [], asked('Delete', { prices: ['$5'] }), 'approved'],
    ['that is another row', link('Delete', page.url), [], inRow(button('Delete')), 'approved'],
    ['that is another page', link('Delete', page.url), [], submit('Delete'), 'approved'],
  ])('%s', (_, first, writes, second, verdict) => {
    const { step, end } = task();
    step(first);
    end(...writes);
    expect(step(second)).toBe(verdict);
    end();
    expect(step(second)).toBe('approved');
  });
});

test.each([
  ['notes', 'covered'],
  ['everything else', 'approved'],
])('typing %j into a dialog that asks for "notes" leaves its Delete %s', (value, verdict) => {
  const { step, end } = task();
  const dialog = 'This cannot be undone. Type notes to confirm.';
  const field = typing(value, SHOP);
  for (const each of [move('Delete'), { ...field, target: { ...field.target, dialog } }]) {
    step(each);
    end();
  }
  expect(step(move('Delete', { dialog }))).toBe(verdict);
});

test.each([
  ['Upload', {}, [], 'covered'],
  ['Hochladen', {}, [], 'covered'],
  ['Send application', {}, [], 'approved'],
  ['Upload', { fields: { file: 'a.pdf', overwrite: 'on' } }, [], 'approved'],
  ['Upload', { fields: { file: 'b.pdf' } }, [], 'approved'],
  ['Upload', { action: 'https://other.example/files' }, [], 'approved'],
  ['Upload', {}, ['POST /files'], 'approved'],
])('after a file was chosen, %s with %j and the writes %j is %s', (name, form, writes, verdict) => {
  const { step, end } = task();
  expect(step(move('File', { gesture: 'upload', value: 'a.pdf' }))).toBe('approved');
  end(...writes);
  const press = submit(name, { fields: { file: 'a.pdf' }, ...form });
  expect(step(press)).toBe(verdict);
  end('POST /files');
  expect(step(press)).toBe('approved');
});

test('a document that is saved as it is typed asks once, until the user speaks', () => {
  const { step, clear, events } = task();
  const save = (path, fields, cause = typing('a', SHOP)) => {
    step(cause);
    return clear(request('PUT', path, fields));
  };
  expect(save('/notes/1', { text: 'a' })).toBe('approved');
  expect(save('/notes/1', { text: 'ab' })).toBe('covered');
  expect(save('/notes/2', { text: 'a' })).toBe('approved');
  expect(save('/notes/1', { text: 'a', public: 'true' })).toBe('approved');
  expect(save('/notes/1', { text: 'a' }, move('Done'))).toBe('approved');
  events.push({ type: 'user_message', text: 'Wait' });
  expect(save('/notes/1', { text: 'abc' })).toBe('approved');
});

describe('a counted delete', () => {
  function counted() {
    const run = task();
    run.step(inRow(move('Delete', { surroundings: 'Ann' })), { count: 15 });
    run.end('DELETE /api/messages/1');
    return run;
  }
  const next = inRow(move('Delete', { surroundings: 'Bo' }));

  test('covers the like write, and no other', () => {
    const { step, clear } = counted();
    expect(step(next)).toBe('covered');
    expect(clear(request('DELETE', '/api/messages/2'))).toBe('covered');
    expect(clear(request('DELETE', '/api/addresses/2'))).toBe('approved');
  });

  test('covers no other procedure at the same address', () => {
    const { step, end, clear } = task();
    const mutation = (name) => request('POST', '/graphql', { query: `mutation { ${name}(id: 2) { id } }` });
    step(inRow(move('Delete', { surroundings: 'Ann' })), { count: 15 });
    end('POST /graphql deleteComment');
    step(next);
    expect([clear(mutation('deleteComment')), clear(mutation('deleteProject'))]).toEqual(['covered', 'approved']);
  });

  test('covers no more ticked rows than its card showed', () => {
    const { step } = task();
    const ticking = (count) => move('Delete', { ticked: { names: [], count } });
    step(ticking(2), { count: 5 });
    expect([step(ticking(1)), step(ticking(500))]).toEqual(['covered', 'approved']);
  });

  test.each([
    ['another list', inRow(next, 'Addresses')],
    ['another page', { ...next, url: `${SHOP}/addresses` }],
    ['what is in no list', move('Delete')],
  ])('does not cover %s', (_, facts) => expect(counted().step(facts)).toBe('approved'));

  test.each([
    { type: 'user_message', text: 'Not those' },
    { type: 'card_closed', id: 'x', answer: { choice: 'deny', instruction: 'Not those' } },
    { type: 'approval_revoked', card: '1' },
  ])('ends with $type', (event) => {
    const { step, events } = counted();
    events.push(event);
    expect(step(next)).toBe('approved');
  });
});

test.each([
  ['intent', 'complete', 'delete'],
  ['params.method', 'write', 'unlink'],
  ['0.query', 'mutation { closeIssue(id: 1) { id } }', 'mutation { deleteProject(id: 1) { id } }'],
  ['action', '1', '2'],
  ['query', 'DELETE FROM logs WHERE id=1', 'DELETE FROM logs'],
  ['sql', 'UPDATE t SET a=1', 'DROP TABLE users'],
])('a count for %s=%s does not cover %s', (name, ...values) => {
  const { step, clear } = task();
  const [first, other] = values.map((value) => request('POST', '/api', { [name]: value }));
  step(move('Continue'));
  clear(first, { count: 5 });
  expect([clear(first), clear(other)]).toEqual(['covered', 'approved']);
});

test('a counted form is the same form when it is shown again at the address that it was sent to', () => {
  const form = (path, url, fields = { guest: 'Ann' }) => ({
    ...submit('Save', { action: `${SHOP}/${path}`, fields }),
    url,
  });
  const { step, end } = task();
  step(form('guests', 'https://shop.example.com/'), { count: 5 });
  end('POST /items/guests');
  expect(step(form('guests', `${SHOP}/guests`))).toBe('covered');
  end('POST /items/guests');
  expect(step(form('rooms', `${SHOP}/guests`))).toBe('approved');
});

test('a private write is allowed and listed as a change, and a read is not listed', () => {
  const { step, clear, end, events } = task();
  step(move('Add'));
  expect(clear(request('POST', '/cart/add', { id: '4' }))).toBe('allowed');
  end('POST /cart/add');
  step(move('Calculate'));
  expect(clear(request('POST', '/mortgage', { years: '4' }))).toBe('allowed');
  end('POST /mortgage');
  expect(callRecords(events).map(changeMadeBy)).toEqual(['made', undefined]);
  expect(task('read-only').clear(request('POST', '/cart/add', { id: '4' }))).toBe('refused');
});

test('typing that is sent in frames which name no document asks once for each field', () => {
  const { step, clear } = task();
  const save = (name) => {
    step(move(name, { role: 'textbox', gesture: 'edit', value: 'a' }));
    return clear(request('WEBSOCKET', 'wss://shop.example.com/stream', { data: '40 bytes' }));
  };
  expect(['Title', 'Title', 'Note'].map(save)).toEqual(['approved', 'covered', 'approved']);
});

test.each([
  ['Delete "report.pdf"? Delete Cancel', true],
  ['Shop login. Need help? Delete Save', false],
])('a control in the dialog %s answers its question: %s', (dialog, answers) => {
  expect(answersDialog({ target: { dialog } })).toBe(answers);
});
