// Rewrites the extension's price table from @pydantic/genai-prices, which is too large to ship whole.
import { readFileSync, writeFileSync } from 'node:fs';
import { calcPrice, findProvider, type MatchLogic, type ModelInfo, type Usage } from '@pydantic/genai-prices';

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
const WANTED =
  /^(gpt-[4-9]|o[3-9]|claude-[a-z]|gemini-([2-9]|.*latest)|deepseek|kimi|llama-3\.[13]|(meta-llama|openai|qwen)\/)/;
const UNWANTED = /image|audio|tts|live|realtime|transcribe|search|guard|vision|[@:]/;
const MILLION = 1e6;

function namesIn(match: MatchLogic): string[] {
  if ('or' in match) return match.or.flatMap(namesIn);
  return 'equals' in match ? [match.equals] : [];
}

/** Dollars for a million tokens in a prompt of this size, at the dearest hour of that day. */
function priceOf(providerId: string, model: string, day: string, size: number) {
  const hours = Array.from({ length: 24 }, (_, hour) => new Date(new Date(day).setUTCHours(hour, 30)));
  function rate(usage: Usage, part: 'input_price' | 'output_price'): number {
    const costs = hours.map(
      (timestamp) => calcPrice({ input_tokens: size, ...usage }, model, { providerId, timestamp })?.[part] ?? 0,
    );
    return Number(((Math.max(...costs) * MILLION) / size).toPrecision(6));
  }
  return {
    input: rate({}, 'input_price'),
    cached: rate({ cache_read_tokens: size }, 'input_price'),
    cacheWrite: rate({ cache_write_tokens: size }, 'input_price'),
    output: rate({ output_tokens: size }, 'output_price'),
  };
}

/** Today's price and each that is announced, for each size of prompt from which it differs. */
function pricesOf(providerId: string, { id, prices }: ModelInfo) {
  const today = new Date().toISOString().slice(0, 10);
  const periods = Array.isArray(prices) ? prices : [{ prices, constraint: undefined }];
  const days = periods.flatMap(({ constraint }) => (constraint?.type === 'start_date' ? [constraint.start_date] : []));
  const sizes = periods
    .flatMap((period) => Object.values(period.prices))
    .flatMap((rate) => (typeof rate === 'object' ? rate.tiers.map(({ start }) => start) : []));
  return [undefined, ...days.filter((day) => day > today).sort()].flatMap((from) =>
    [undefined, ...new Set(sizes.sort((a, b) => a - b))].map((above) => ({
      from,
      above,
      ...priceOf(providerId, id, from ?? today, (above ?? 0) + 1000),
    })),
  );
}

function listingsOf(providerId: string) {
  const listings = (findProvider({ providerId })?.models ?? []).flatMap((model) => {
    const { id, match, context_window } = model;
    const listing = { window: context_window, prices: pricesOf(providerId, model) };
    const isAlias = (name: string) => name.startsWith(id) || id.startsWith(name) || name.endsWith('-latest');
    const names = [id, ...namesIn(match).filter(isAlias)];
    const isOwn = providerId === 'anthropic' || !id.startsWith('claude');
    const wanted = names.filter((name) => isOwn && WANTED.test(name) && !UNWANTED.test(name));
    return listing.prices[0]?.input ? wanted.map((name) => [name, listing]) : [];
  });
  return Object.fromEntries(listings);
}

const { version } = JSON.parse(readFileSync(`node_modules/${PACKAGE}/package.json`, 'utf8'));
const table = {
  source: `${PACKAGE} ${version}`,
  providers: Object.fromEntries(Object.entries(PROVIDERS).map(([preset, id]) => [preset, listingsOf(id)])),
};
// One price a line; the formatter does the rest.
const text = JSON.stringify(table, null, 2).replace(/\{[^{}]*\}/g, (listing) => listing.replace(/\s+/g, ' '));
writeFileSync('utils/models/price-table.json', `${text}\n`);
