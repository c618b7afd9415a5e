// The last filter before the journal, and so before the model and every export.
import type { Secret } from '../../protocol/settings';
import { maskCardNumbers } from './card-numbers';

/** Properties that hold our own ids and tags, or a provider's signed data. */
const VERBATIM = new Set(
  'key separator type kind id call request ref role status verdict risk reason choice cause source gesture concerns offers opaque site allowedSites limit outcome fate chosenBy purpose mode method secrets'.split(
    ' ',
  ),
);

export const placeholderOf = (name: string): string => `{{${name}}}`;

/** A copy in which saved secrets are their placeholders, and card numbers are masked. */
export function scrub<Value>(value: Value, secrets: Secret[]): Value {
  const spellings = secrets.flatMap(({ name, value }) => spellingsOf(value).map((text) => ({ text, name })));
  spellings.sort((a, b) => b.text.length - a.text.length);
  const clean = (text: string) =>
    maskCardNumbers(
      spellings.reduce((rest, { text, name }) => rest.replaceAll(text, placeholderOf(name)), text),
      { presume: false },
    );

  function walk(node: unknown, key: string): unknown {
    const isRecord = typeof node === 'object' && node !== null && !Array.isArray(node);
    if (key === 'opaque' || (VERBATIM.has(key) && !isRecord)) return node;
    if (typeof node === 'string') return key === 'url' ? node.replace(/(?<=\/\/[^/]*\/).*/s, clean) : clean(node);
    if (Array.isArray(node)) return node.map((item) => walk(item, key));
    return isRecord ? Object.fromEntries(Object.entries(node).map(([name, item]) => [name, walk(item, name)])) : node;
  }
  return walk(value, '') as Value;
}

/** A page may echo a secret as typed, in an address, or inside quotes. */
function spellingsOf(value: string): string[] {
  const asFormValue = new URLSearchParams({ v: value }).toString().slice('v='.length);
  return [...new Set([value, encodeURIComponent(value), asFormValue, JSON.stringify(value).slice(1, -1)])];
}
