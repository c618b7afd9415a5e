// The real action sequence, over a page that is a script.
import { expect, test, vi } from 'vitest';
import { perform } from '../../../utils/actions/perform';
import { planActions } from '../../../utils/actions/sequence';
import { Denied } from '../../../utils/agent/tool';
import { statusFrom } from '../../../utils/journal/outcomes';
import { ActionRecord } from '../../../utils/tabs/action-record';
import { move } from '../safety/facts.js';

vi.mock('../../../utils/actions/perform', async (original) => ({ ...(await original()), perform: vi.fn() }));
vi.mock('../../../utils/actions/read-back', () => ({ readBack: async () => ({ text: 'The view.' }) }));

const STALE = 'stale';
const CONFIRM = { dialog: { kind: 'confirm', text: 'Sure?' }, shown: 'Sure?', link: { url: 'https://a.test/' } };
const BLOCKED = { request: { method: 'DELETE', url: 'https://a.test/1', releasable: false }, fate: 'released' };

/** `script` says what each try meets. `log` has every try, and every further question to the gate. */
async function run(refs, script = [], { submit, denies, approved = false, kind = 'fill' } = {}) {
  const log = [];
  const page = { names: {}, gone: new AbortController() };
  const link = { lost: page.gone.signal };
  const callOn = async (_link, _call, { action }) => ({ move: move(page.names[action.ref] ?? action.ref), seal: '' });
  const context = { workspace: { link: async () => link, callOn }, secrets: () => [] };
  const call = {
    approved,
    details: [],
    async authorize({ intent }) {
      log.push(`gate ${intent.text ?? intent.moves.map(({ target }) => target.name)}`);
      if (denies) throw new Denied('No.');
      return true;
    },
  };
  perform.mockImplementation(async (_context, _call, [first], { approved, yes, passes }) => {
    const step = script.shift();
    if (step === STALE) return undefined;
    log.push(
      [first.move.target.name, approved && 'approved', ...yes.map(({ text }) => text), passes[0]?.method]
        .filter(Boolean)
        .join(' '),
    );
    const performed = {
      ...first,
      result: { failed: false },
      record: new ActionRecord('', approved, { main: [] }),
      settling: { unanswered: [] },
      question: [],
    };
    step?.({ ...performed, page, call });
    return performed;
  });
  const actionOn = (ref, kind) => ({ frameId: 0, action: { kind, ref, value: '' } });
  const plan = await planActions(
    context,
    refs.map((ref) => actionOn(ref, kind)),
    { submit: submit && actionOn(submit, 'submit') },
  );
  const outcome = await plan.run(call).catch((error) => error);
  return { log, outcome, status: statusFrom(call.details), details: call.details };
}

test('does the actions in order under one decision, and takes the submit through the gate', async () => {
  const { log, details, status } = await run(['A', 'B'], [], { submit: 'Save' });
  expect(log).toEqual(['A', 'B', 'gate Save', 'Save approved']);
  expect([status, details.map(({ target }) => target.name)]).toEqual(['ok', ['A', 'B', 'Save']]);
});

test.each([
  ['a failed action', ({ result }) => Object.assign(result, { failed: true })],
  ['a navigation', ({ page }) => page.gone.abort()],
])('stops after %s, submits nothing and still reads the page', async (_, step) => {
  const { log, status, outcome, details } = await run(['A', 'B'], [step], { submit: 'Save' });
  expect([log, status, outcome.text]).toEqual([['A'], 'failed', 'The view.']);
  expect(details.at(-1).text).toContain('Nothing was submitted.');
});

test('submits nothing after a write that was refused', async () => {
  const refused = ({ call }) => call.details.push({ kind: 'write', outcome: 'refused' });
  expect((await run(['A'], [refused], { submit: 'Save' })).log).toEqual(['A']);
});

test('a later target that has become another loses the approval', async () => {
  const rename = ({ page }) => Object.assign(page.names, { B: 'Pay' });
  const { log, outcome } = await run(['A', 'B'], [rename], { approved: true, denies: true });
  expect(log).toEqual(['A approved', 'gate Pay']);
  expect(outcome).toBeInstanceOf(Denied);
});

test('a page that changed under the plan is judged again, three times at most', async () => {
  expect((await run(['A'], [STALE])).log).toEqual(['gate A', 'A approved']);
  const { log, outcome } = await run(['A'], [STALE, STALE, STALE]);
  expect([log, outcome.message]).toEqual([['gate A', 'gate A'], expect.stringContaining('keeps changing')]);
});

test("a dialog gets its yes on a second try, bound to the dialog's text", async () => {
  const asks = ({ record }) => record.refused.push(CONFIRM);
  const { log, details } = await run(['A'], [asks]);
  expect([log, details.length]).toEqual([['A', 'gate Sure?', 'A approved Sure?'], 1]);
  expect((await run(['A'], [asks], { denies: true })).details).toMatchObject([{ kind: 'dialog', accepted: false }]);
});

test('an action that has written is not tried again for its dialog', async () => {
  const asks = ({ record }) => Object.assign(record, { hasWritten: true }).refused.push(CONFIRM);
  expect((await run(['A'], [asks])).log).toEqual(['A']);
});

test('an approved write that had been blocked earns one more try, and no third', async () => {
  const blocked = ({ record }) => record.holds.push(BLOCKED);
  expect((await run(['A'], [blocked, blocked])).log).toEqual(['A', 'A DELETE']);
});

test('typing is not done twice for a blocked write, and has then failed', async () => {
  const { log, status } = await run(['A'], [({ record }) => record.holds.push(BLOCKED)], { kind: 'type' });
  expect([log, status]).toEqual([['A'], 'failed']);
});
