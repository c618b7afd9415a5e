// Rewrites the extension's price table from @pydantic/genai-prices, which is too large to ship whole.
import { readFileSync, writeFileSync } from 'node:fs';
import { calcPrice, findProvider, type MatchLogic, type Usage } from '@pydantic/genai-prices';

const PACKAGE = '@pydantic/genai-prices';
/** Our presets' ids, with the package's. */
const PROVIDERS = {
  openai: 'openai',
  anthropic: 'anthropic',
  gemini: 'google',
  deepseek: 'deepseek',
  kimi: 'moonshotai',
  groq: 'groq',
};
const WANTED = /^(gpt-[4-9]|o[3-9]|claude-[a-z]|gemini-[2-9]|deepseek|kimi|llama-3\.[13]|(meta-llama|openai|qwen)\/)/;
const UNWANTED = /image|audio|tts|live|realtime|transcribe|search|guard|vision|[@:]/;
/** Few enough to stay below every long-context rate. */
const TOKENS = 100_000;

function namesIn(match: MatchLogic): string[] {
  if ('or' in match) return match.or.flatMap(namesIn);
  return 'equals' in match ? [match.equals] : [];
}

/** Dollars for a million tokens, at the dearest hour of the day. */
function rate(providerId: string, model: string, usage: Usage): number {
  const costs = Array.from({ length: 24 }, (_, hour) => {
    const timestamp = new Date(new Date().setUTCHours(hour, 30));
    return calcPrice(usage, model, { providerId, timestamp })?.total_price ?? 0;
  });
  return Number(((Math.max(...costs) * 1e6) / TOKENS).toPrecision(6));
}

function listingsOf(providerId: string) {
  const listings = (findProvider({ providerId })?.models ?? []).flatMap(({ id, match, context_window }) => {
    const listing = {
      window: context_window,
      input: rate(providerId, id, { input_tokens: TOKENS }),
      cached: rate(providerId, id, { input_tokens: TOKENS, cache_read_tokens: TOKENS }),
      cacheWrite: rate(providerId, id, { input_tokens: TOKENS, cache_write_tokens: TOKENS }),
      output: rate(providerId, id, { output_tokens: TOKENS }),
    };
    const names = [id, ...namesIn(match).filter((name) => name.startsWith(id) || id.startsWith(name))];
    const isOwn = providerId === 'anthropic' || !id.startsWith('claude');
    const wanted = names.filter((name) => isOwn && WANTED.test(name) && !UNWANTED.test(name));
    return listing.input > 0 ? wanted.map((name) => [name, listing]) : [];
  });
  return Object.fromEntries(listings);
}

const { version } = JSON.parse(readFileSync(`node_modules/${PACKAGE}/package.json`, 'utf8'));
const table = {
  source: `${PACKAGE} ${version}`,
  providers: Object.fromEntries(Object.entries(PROVIDERS).map(([preset, id]) => [preset, listingsOf(id)])),
};
// One model a line; the formatter does the rest.
const text = JSON.stringify(table, null, 2).replace(/\{[^{}]*\}/g, (listing) => listing.replace(/\s+/g, ' '));
writeFileSync('utils/models/price-table.json', `${text}\n`);
