// A model's name or address seldom tells what its server needs. So when a server complains about a request in a way
// that we know, we give way on that point, ask again at once, and keep to it for the rest of the run.
import type { ServerError } from './errors';

/** In the order they are tried: where one complaint has two remedies, the milder comes first. */
const COMPLAINTS = {
  'no-stream-options': [/stream_options|include_usage/],
  'reasoning-field': [/reasoning_content.{0,80}(missing|must be|required)/i, /missing.{0,40}reasoning_content/i],
  'placeholder-signature': [/thought_?signature/i],
  'drop-stale-thinking': [/bound to a different conversation|prefix_mismatch/i],
  'no-replay': [
    /reasoning_content|encrypted.content|'rs_/i,
    /signature.{0,20}thinking|block_binding|bound to a different conversation/i,
  ],
  'no-reasoning': [/tools.{0,80}reasoning.effort/i, /reasoning.effort.{0,80}tools/i],
  'responses-protocol': [/v1\/responses|responses api/i, /reasoning.effort.{0,80}none/i],
  'no-images': [
    /(image|vision|multimodal).{0,60}(not|only) supported/i,
    /(support|unknown variant|not a).{0,30}\b(image|vision|multimodal)/i,
  ],
  'text-tools': [
    /(not|n't) support (tool|function)|support tool use/i,
    /(tool|function).{0,30}(not |un)supported/i,
    /(unsupported|unknown|unrecognized).{0,30}\btools\b/i,
    /jinja|enable-auto-tool-choice|roles must alternate/i,
  ],
};

export type Concession = keyof typeof COMPLAINTS;

/** What a provider is known to need, which saves the first refusal. */
export const KNOWN_CONCESSIONS: Record<string, Concession[]> = {
  deepseek: ['reasoning-field'],
  kimi: ['reasoning-field'],
  gemini: ['placeholder-signature'],
};

export function concessionFor({ status, report }: ServerError, made: ReadonlySet<Concession>): Concession | undefined {
  if (status === 401 || status === 429) return undefined;
  const concessions = Object.keys(COMPLAINTS) as Concession[];
  return concessions.find(
    (concession) => !made.has(concession) && COMPLAINTS[concession].some((wording) => wording.test(report)),
  );
}
