import { afterEach, expect, test, vi } from 'vitest';
import { press, World } from './world.js';

afterEach(() => vi.useRealTimers());

/** Each press takes 25 seconds of a run's one minute. */
function slowWorld(options) {
  const world = new World({ limits: { minutes: 1 }, ...options });
  world.effects.push = (effect) => {
    vi.setSystemTime(Date.now() + 25_000);
    return Array.prototype.push.call(world.effects, effect);
  };
  return world;
}

const FIVE = press('Bold', 'Italic', 'Bold', 'Italic', 'Bold');

test('the time limit stops a reply between its calls', async () => {
  const world = slowWorld({ replies: [FIVE] });
  expect(await world.run()).toMatchObject({ reason: 'limit', limit: 'time' });
  expect(world.statuses).toEqual(['ok', 'ok', 'ok', 'skipped', 'skipped']);
  expect(world.eventsOf('card_raised')).toHaveLength(1);
});

test('Continue takes the reply up where it was', async () => {
  const world = slowWorld({ replies: [FIVE], answers: [{ choice: 'approve' }] });
  expect(await world.run()).toMatchObject({ reason: 'finished' });
  expect(world.effects).toHaveLength(5);
});

test.each([
  [[['finish', { answer: 'Late.' }]], 'finished'],
  [press('Bold'), 'limit'],
])('a reply that arrives too late may answer, and not act: %j', async (calls, reason) => {
  const late = () => {
    vi.setSystemTime(Date.now() + 61_000);
    return calls;
  };
  const world = slowWorld({ replies: [late] });
  expect([(await world.run()).reason, world.effects.length]).toEqual([reason, 0]);
});
