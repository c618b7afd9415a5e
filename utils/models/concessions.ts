// A model's name or address seldom tells what its server needs. So when a server complains about a request in a way
// that we know, we give way on that point, ask again at once, and keep to it for the rest of the run.
import type { ServerError } from './errors';

const MISSING_REASONING = [/reasoning_content.{0,80}(missing|must be|required)/i, /missing.{0,40}reasoning_content/i];

/** In the order they are tried: where one complaint has two remedies, the milder comes first. */
const COMPLAINTS = {
  'no-stream-options': [/stream_options|include_usage/],
  'reasoning-field': MISSING_REASONING,
  'reasoning-text': MISSING_REASONING,
  'no-empty-parameters': [/properties.{0,20}should be non-empty/i],
  'no-include': [/encrypted content is not supported|"param":\s*"include|(parameter|field|argument)\W{1,6}include\b/i],
  'placeholder-signature': [/thought_?signature/i],
  'drop-stale-thinking': [/bound to a different conversation|prefix_mismatch/i],
  'no-replay': [
    /reasoning_content|encrypted.content|'rs_/i,
    /messages.{0,80}\breasoning\b(?!.effort)|property 'reasoning'/i,
    /signature.{0,20}thinking|block_binding|bound to a different conversation/i,
  ],
  'no-reasoning': [/tools.{0,80}reasoning.effort/i, /reasoning.effort.{0,80}tools/i],
  'responses-protocol': [/v1\/responses|responses api/i, /reasoning.effort.{0,80}none/i],
  'no-effort': [/(\b|_)effort\b|output_config|support (thinking|reasoning)|parameter\W{1,6}reasoning\b/i],
  'no-schema': [/response_format|json.schema|grammar|structured output|initialize samplers/i],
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
  kimi: ['reasoning-field', 'reasoning-text'],
  gemini: ['placeholder-signature', 'no-empty-parameters'],
  // It sends its encrypted reasoning unasked, and its older models refuse to be asked.
  openai: ['no-include'],
};

export function concessionFor({ status, report }: ServerError, made: ReadonlySet<Concession>): Concession | undefined {
  if (status === 401 || status === 429) return undefined;
  const concessions = Object.keys(COMPLAINTS) as Concession[];
  return concessions.find(
    (concession) => !made.has(concession) && COMPLAINTS[concession].some((wording) => wording.test(report)),
  );
}
