import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

export const tokensIn = (text) => countTokens(text, { allowedSpecial: 'all' });
export const sum = (values) => values.reduce((total, value) => total + value, 0);

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.ceil((sorted.length - 1) / 2)]) / 2;
}

/** What `work` gives, with the milliseconds that it took. */
export async function timed(work) {
  const start = performance.now();
  const value = await work();
  return { value, ms: performance.now() - start };
}

/** Runs `work` this many times, one after another. */
export async function repeat(count, work) {
  const results = [];
  for (let turn = 0; turn < count; turn++) results.push(await work(turn));
  return results;
}
