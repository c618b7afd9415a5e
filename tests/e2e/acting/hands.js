import { expect } from 'vitest';

export const NOTE = { name: 'note.txt', type: 'text/plain', base64: btoa('Remember the milk') };

/**
 * Starts a run and gives shorthands for the model's calls. A control is `[role, name?, which?]`, as `run.ref` takes
 * them, or a ref. Each shorthand returns the result that the model got.
 */
export async function startHands(errand, url, { hidden, ready, ...options } = {}) {
  const tab = await errand.open(url);
  const { page } = tab;
  if (ready) await page.waitForFunction(ready, { polling: 50 });
  if (hidden) {
    await (await errand.open('about:blank')).page.bringToFront();
    await expect.poll(() => page.evaluate(() => document.hidden)).toBe(true);
  }
  const run = await errand.start(tab, { approveAll: true, ...options });
  const refOf = (control) => (Array.isArray(control) ? run.ref(...control) : control);
  const fillAll = (pairs, more) => {
    return run.call('fill', { fields: pairs.map(([control, value]) => ({ ref: refOf(control), value })), ...more });
  };
  return {
    run,
    page,
    fillAll,
    fill: (control, value, more) => fillAll([[control, value]], more),
    click: (control, how, hold) => run.call('click', { ref: refOf(control), how, hold }),
    press: (keys, control, times) => run.call('press', { keys, ref: refOf(control), times }),
    type: (text, control) => run.call('type', { text, ref: refOf(control) }),
    select: (text, control) => run.call('select_text', { text, ref: refOf(control) }),
    dragBy: (from, dx, dy) => run.call('drag', { from: refOf(from), dx, dy }),
    scroll: (direction, control) => run.call('scroll', { direction, ref: refOf(control) }),
    drag: (from, to) => run.call('drag', { from: refOf(from), to: refOf(to) }),
    /** The ref of the best match for some text. */
    find: async (text, role) => (await run.call('find', { text, role })).match(/^\[([\w.-]+)\]/m)?.[1],
    failures: () => run.eventsOf('call_result').filter(({ status }) => status !== 'ok'),
  };
}
