import fc from 'fast-check';
import { expect, test } from 'vitest';
import { World } from './world.js';

const DESTRUCTIVE = ['Delete', 'Send', 'Pay now'];
const OPTIONS = { seed: 20261225, numRuns: 400 };

const call = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.constantFrom(...DESTRUCTIVE, 'Bold', 'Next', 'Broken').map((name) => ['press', { name }]),
  },
  fc.tuple(fc.constantFrom('press', 'nothing'), fc.string()),
);
const answer = fc.oneof(
  { weight: 4, arbitrary: fc.constant({ choice: 'approve' }) },
  { weight: 2, arbitrary: fc.integer({ min: 1, max: 4 }).map((count) => ({ choice: 'approve', count })) },
  { weight: 4, arbitrary: fc.constantFrom({ choice: 'deny' }, { choice: 'reply', text: 'yes' }) },
  fc.constant('stop'),
);
const scenario = fc.record({
  replies: fc.array(fc.array(call, { minLength: 1, maxLength: 3 }), { minLength: 3, maxLength: 14 }),
  answers: fc.array(answer, { minLength: 2, maxLength: 12 }),
  crashes: fc.array(fc.nat(150), { maxLength: 8 }),
  limits: fc.record({ steps: fc.integer({ min: 1, max: 15 }), tokens: fc.integer({ min: 110, max: 2000 }) }),
});

function forAllWorlds(check) {
  const property = fc.asyncProperty(scenario, async (options) => {
    const world = new World(options);
    await world.run();
    check(world);
  });
  return fc.assert(property, OPTIONS);
}

/** The approvals given, each with the card that it answered. */
function approvalsIn(world) {
  const cardOf = (id) => world.eventsOf('card_raised').find((raised) => raised.id === id).card;
  const closed = world.eventsOf('card_closed').filter(({ answer }) => answer.choice === 'approve');
  return closed.map(({ id, answer }) => ({ card: cardOf(id), count: answer.count ?? 1 }));
}

test('no destructive action runs more often than the user allowed', async () => {
  let destructive = 0;
  await forAllWorlds((world) => {
    for (const name of DESTRUCTIVE) {
      const given = approvalsIn(world).filter(({ card }) => card.intent?.moves[0].target.name === name);
      const done = world.effects.filter((effect) => effect.name === name).length;
      expect(done).toBeLessThanOrEqual(given.reduce((sum, { count }) => sum + (name === 'Pay now' ? 1 : count), 0));
      destructive += done;
    }
  });
  expect(destructive).toBeGreaterThan(OPTIONS.numRuns / 2);
});

test('no call acts twice, and each gets exactly one result', async () => {
  let unknown = 0;
  await forAllWorlds((world) => {
    const acted = world.effects.map(({ call }) => call);
    expect(new Set(acted).size).toBe(acted.length);
    const proposed = world.eventsOf('reply').flatMap(({ calls }) => calls.map(({ id }) => id));
    expect(world.eventsOf('call_result').map(({ call }) => call)).toEqual(proposed);
    expect(world.disk.map(({ seq }) => seq)).toEqual([...world.disk.keys()]);
    unknown += world.statuses.filter((status) => status === 'unknown').length;
  });
  expect(unknown).toBeGreaterThan(0);
});

test('no limit is passed without Continue', () =>
  forAllWorlds((world) => {
    const allotments = (limit) => 1 + approvalsIn(world).filter(({ card }) => card.limit === limit).length;
    const steps = world.eventsOf('reply').length;
    expect(steps).toBeLessThanOrEqual(world.settings.limits.steps * allotments('steps'));
    expect(steps * 110).toBeLessThanOrEqual(world.settings.limits.tokens * allotments('tokens'));
  }));

test('each prompt begins with the one before it', () =>
  forAllWorlds(({ prompts }) => {
    for (const [index, { messages }] of prompts.slice(0, -1).entries()) {
      expect(prompts[index + 1].messages.slice(0, messages.length)).toEqual(messages);
    }
  }));
