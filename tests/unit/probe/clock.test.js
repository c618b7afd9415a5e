import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Clock } from '../../../utils/page/probe/clock';

let paint;

beforeEach(() => {
  const top = {};
  vi.stubGlobal('window', Object.assign(top, { top }));
  vi.stubGlobal('document', { hidden: false });
  vi.stubGlobal(
    'IntersectionObserver',
    class {
      constructor(report) {
        paint = report;
      }
      observe() {}
      disconnect() {}
    },
  );
});
afterEach(() => vi.unstubAllGlobals());

/** How many ticks pass before the wait for a frame ends. */
async function ticksWaited(clock, paintAt = Number.POSITIVE_INFINITY) {
  let isOver = false;
  clock.nextFrame().then(() => {
    isOver = true;
  });
  for (let ticks = 1; ; ticks++) {
    clock.tick();
    if (ticks === paintAt) paint();
    for (let task = 0; task < 3; task++) await clock.nextTask();
    if (isOver) return ticks;
  }
}

test('a late frame is waited for', async () => {
  expect(await ticksWaited(new Clock(), 20)).toBe(20);
});

test('a page that is not being painted is waited for once, until it is painted again', async () => {
  const clock = new Clock();
  expect(await ticksWaited(clock)).toBe(60);
  expect(await ticksWaited(clock)).toBe(4);
  paint();
  await clock.nextTask();
  expect(await ticksWaited(clock, 20)).toBe(20);
});

test('an inner frame may be out of sight, so its first paint is hardly waited for', async () => {
  window.top = {};
  expect(await ticksWaited(new Clock())).toBe(4);
});
