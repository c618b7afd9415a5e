import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 60_000;
const FIRST_PAUSE_MS = 5;
const LONGEST_PAUSE_MS = 80;

/** Resolves with the first truthy value of `check`. `describe` says, on failure, what never came. */
export async function waitFor(check, describe = () => String(check)) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = FIRST_PAUSE_MS; Date.now() < deadline; pause = Math.min(pause * 1.25, LONGEST_PAUSE_MS)) {
    const value = await check();
    if (value) return value;
    await sleep(pause);
  }
  throw new Error(`Gave up waiting for ${describe()}`);
}
