// The background's handle on a script in the sandbox.
import { callOffscreen, withOffscreenPage } from '../files/offscreen';
import { Failure } from '../lib/failure';
import { ignore, unlessAborted, within } from '../lib/waiting';
import type { ScriptInput, ScriptLimits, ScriptStep } from '../protocol/offscreen';

/** `ms` counts calculation, and not the time that calls take. `characters` is for what it logs and returns. */
export const SCRIPT_LIMITS: ScriptLimits = { ms: 20_000, megabytes: 256, characters: 100_000 };
/** The interpreter keeps its own time, but cannot look at the clock during every built-in function. */
const GRACE_MS = 10_000;

export type StepScript = (input: ScriptInput) => Promise<ScriptStep>;

/** The script's worker ends with `work`, however that ends. */
export function withScript<Value>(signal: AbortSignal, work: (step: StepScript) => Promise<Value>): Promise<Value> {
  const script = crypto.randomUUID();
  async function step(input: ScriptInput): Promise<ScriptStep> {
    const stepping = within(SCRIPT_LIMITS.ms + GRACE_MS, callOffscreen('stepScript', { script, input }));
    const next = await unlessAborted(signal, stepping);
    if (!next) throw new Failure(`The script calculated for over ${SCRIPT_LIMITS.ms / 1000} seconds.`);
    return next;
  }
  return withOffscreenPage(() => work(step).finally(() => callOffscreen('endScript', { script }).catch(ignore)));
}
