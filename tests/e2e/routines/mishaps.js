import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { within } from '../../../utils/lib/waiting';
import { example, play } from './inn.js';
import { closeTabOf, POSTED, register, resultsOf, runRemaining, SCRIPTED, tableOf } from './register.js';

const BROWSER_PATIENCE_MS = 20_000;

/** Park and Miller's generator, from 0 to 1. */
function seeded(seed) {
  let state = seed * 7919;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** A card may expire before its answer arrives. */
async function approveAll({ conversation }) {
  for (;;) {
    const { id, card } = await conversation.until(() => conversation.openCards[0] ?? conversation.ending);
    if (!id) return;
    await conversation
      .answer(id, { choice: 'approve', count: card.offers?.includes('count') ? 1000 : 1 })
      .catch(() => sleep(100));
  }
}

/**
 * Runs a batch through refusals, Stops, closed tabs and kills, resumes it until no row is left, and checks it against
 * the server's own record. Each mishap strikes at a random moment after a row has reached the server.
 */
export async function runThroughMishaps(errand, { rows, seed, mishapEvery }) {
  const random = seeded(seed);
  const guests = Array.from({ length: rows }, (_, index) => `G${index + 1}`);
  const refusals = new Map(guests.flatMap((guest) => (random() < 0.08 ? [[guest, random() < 0.5 ? 422 : 500]] : [])));
  const counts = { refusals: refusals.size, stops: 0, closedTabs: 0, kills: 0, runs: 1 };
  const mishaps = Object.entries({
    stops: () => run.conversation.stop(),
    // Struck as a page is replaced, the browser may never say that it has done these.
    closedTabs: () => within(BROWSER_PATIENCE_MS, closeTabOf(errand, run)),
    kills: () => within(BROWSER_PATIENCE_MS, errand.killBackground()),
  });
  let [striking, struck] = [Promise.resolve(), 0];

  const server = register(async (guest) => {
    // Refused rows are tried again by every run, so mishaps without end could keep the last ones out of reach.
    if (server.received.length % Math.ceil(mishapEvery) === 0 && server.received.length <= rows) {
      const [name, strike] = mishaps[struck++ % mishaps.length];
      const delay = random() < 0.3 ? 0 : random() * 1500;
      counts[name]++;
      striking = striking.then(() => sleep(delay)).then(strike);
      if (delay === 0) await striking;
    }
    // Half of the refusals pass, so that their rows are done by a later run.
    const status = refusals.get(guest);
    if (status === 500) refusals.delete(guest);
    return status;
  });
  const site = await errand.serve(server.routes(() => (random() < 0.5 ? POSTED : SCRIPTED)));
  const { steps, ...routine } = example('add-guests', site);
  let run = await play(errand, { ...routine, steps: steps[0].steps }, { csv: tableOf(guests) });

  for (; ; counts.runs++) {
    await approveAll(run);
    await striking;
    await run.idle();
    const results = await resultsOf(errand, run);
    const stored = new Set(server.stored);
    expect(server.stored).toHaveLength(stored.size);
    expect(results.map(({ guest }) => guest)).toEqual(guests);
    expect(
      results.filter(({ guest, status }) => status !== 'unknown' && (status === 'done') !== stored.has(guest)),
    ).toEqual([]);

    const isLeft = ({ guest, status }) => status === 'not run' || (status === 'failed' && refusals.get(guest) !== 422);
    if (!results.some(isLeft)) {
      for (const { status } of results) counts[status] = (counts[status] ?? 0) + 1;
      return counts;
    }
    const ended = run;
    run = await runRemaining(errand, ended);
    ended.conversation.close();
    errand.runs.splice(errand.runs.indexOf(ended), 1);
  }
}
