import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 60_000;
const POLL_MS = 10;

/** Resolves with the first truthy value of `check`. `describe` says, on failure, what never came. */
export async function waitFor(check, describe = () => String(check)) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const value = await check();
    if (value) return value;
    await sleep(POLL_MS);
  }
  throw new Error(`Gave up waiting for ${describe()}`);
}
