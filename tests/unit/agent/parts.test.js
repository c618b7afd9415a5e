// Calls that go through the gate more than once.
import { expect, test, vi } from 'vitest';
import { planKeystrokes } from '../../../utils/actions/keystrokes';
import { recapOf } from '../../../utils/agent/recap';
import { z } from '../../../utils/lib/zod';
import { act, move, SHOP, typing } from '../safety/facts.js';
import { World } from './world.js';

vi.mock('../../../utils/actions/frames', () => ({
  planOnRefOrFocus: async ({ sent }, { kind, value, keys }) => ({
    intent: act(kind === 'type' ? typing(value, SHOP) : move('Send')),
    run() {
      sent.push(value ?? keys);
      return {};
    },
  }),
}));

const APPROVE = { choice: 'approve' };
const ENTER = { kind: 'press', keys: 'Enter' };

async function ran(plan, options) {
  const tools = [{ name: 'write', description: '', parameters: z.object({}), plan }];
  const world = new World({ replies: [[['write', {}]]], tools, ...options });
  await world.run();
  return world;
}

test.each([
  [{ kind: 'type', value: 'hello' }, ['hello', 'Enter']],
  [ENTER, ['Enter', 'Enter']],
])('%j and then Enter is not begun again, wherever the background dies', async (first, all) => {
  for (let moment = 0; moment < 22; moment++) {
    const sent = [];
    const plan = () => planKeystrokes({ sent, workspace: { lastRead: {} } }, first, [ENTER]);
    await ran(plan, { answers: [APPROVE, APPROVE, APPROVE, APPROVE], crashes: [moment] });
    expect(sent).toEqual(all.slice(0, sent.length));
  }
});

test('the recap tells typing that was saved from its submit that was denied', async () => {
  const { disk } = await ran(() => ({
    intent: act(typing('hello', SHOP)),
    async run({ details, authorize }) {
      details.push({ kind: 'write', key: 'k', method: 'POST', url: SHOP, outcome: 'accepted' });
      await authorize({ intent: act(move('Send')) });
    },
  }));
  const [, done, notDone] = /not to be repeated:\n(.*)\nNot done:\n(.*)/.exec(recapOf(disk, 'main', '', 1e4));
  expect([done, notDone].map((line) => line.match(/hello|Send/g))).toEqual([['hello'], ['Send']]);
});

test('a long message does not crowd an earlier one out of the recap', () => {
  const said = (text) => ({ type: 'user_message', agent: 'main', text, files: [] });
  const events = [said('Never email anyone.'), said('Word '.repeat(3000)), { type: 'run_started' }, said('Go on')];
  expect(recapOf(events, 'main', '', 4000)).toContain('Never email anyone.');
});
