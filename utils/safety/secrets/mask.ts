// The last filter before the journal, and so before the model, the disk and every export.

import { escapePattern, parseJson } from '../../lib/text';
import { z } from '../../lib/zod';
import type { Secret } from '../../protocol/settings';
import { verbatim } from '../../protocol/verbatim';
import { MASK } from './recognise';

/** `field` is the name of the property that holds the text. */
export type Mask = (text: string, field?: string) => string;

export const placeholderOf = (name: string): string => `{{${name}}}`;

/** A number, a word or anything short turns up in other text by chance. */
const COULD_BE_ORDINARY = /^(.{0,7}|\d{0,11}|\p{L}\p{Ll}{0,11})$/u;
/** What makes it part of a longer word, number, path or address, on its left and on its right. */
const JOINED_BEFORE = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d][-_.@]?|/|\\d[,:]';
const JOINED_AFTER = '[-_.@/]?[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]|[,:]\\d';
const CUT = '…';
/** Less of a secret could be any text. */
const SHORTEST_PIECE = 10;

/** Turns saved secrets into their placeholders. One that could be ordinary text is replaced only where it stands alone. */
export function secretMask(secrets: Secret[]): Mask {
  const spellings = secrets
    .flatMap(({ name, value }) => spellingsOf(value).map((text) => ({ name, value, text })))
    .sort((one, other) => other.text.length - one.text.length);
  if (spellings.length === 0) return (text) => text;
  const patterns = spellings.map(({ value, text }) =>
    COULD_BE_ORDINARY.test(value)
      ? `(?<!${JOINED_BEFORE})${escapePattern(text)}(?!${JOINED_AFTER})`
      : escapePattern(text),
  );
  // A placeholder is passed over whole, since a secret's value may be another's name.
  const placeholders = secrets.map(({ name }) => escapePattern(placeholderOf(name)));
  const pattern = new RegExp([...placeholders, ...patterns].join('|'), 'gu');
  const replacements = new Map(spellings.map(({ name, text }) => [text, placeholderOf(name)]));
  const distinct = spellings.filter(({ value }) => !COULD_BE_ORDINARY.test(value)).map(({ text }) => text);
  return (text) => {
    const masked = text.replace(pattern, (found) => replacements.get(found) ?? found);
    return masked.includes(CUT) ? distinct.reduce(maskAtCuts, masked) : masked;
  };
}

/** An excerpt may begin or end inside a secret. A placeholder there would invite the model to type all of it. */
function maskAtCuts(excerpt: string, secret: string): string {
  // Many addresses begin with the same host, and many mail addresses end in the same domain.
  const [host = '', domain = ''] = [/^\w+:\/\/[^/]*/, /@[\w.-]+$/].map((common) => common.exec(secret)?.[0]);
  const longest = (part: string, common: string, fits: (length: number) => boolean) => {
    for (let length = Math.min(secret.length, part.length); length >= common.length + SHORTEST_PIECE; length--)
      if (fits(length)) return length;
    return 0;
  };
  const parts = excerpt.split(CUT).map((part, index, { length: count }) => {
    const [isCutBefore, isCutAfter] = [index > 0, index < count - 1];
    if (isCutBefore && isCutAfter && part.length >= SHORTEST_PIECE && secret.includes(part)) return MASK;
    const head = isCutBefore ? longest(part, domain, (length) => part.startsWith(secret.slice(-length))) : 0;
    const tail = isCutAfter ? longest(part, host, (length) => part.endsWith(secret.slice(0, length))) : 0;
    const [opening, closing] = [head, tail].map((length) => (length ? MASK : ''));
    return `${opening}${part.slice(head, part.length - tail)}${closing}`;
  });
  return parts.join(CUT);
}

/** A page may echo a secret as typed, in an address, or inside quotes. */
function spellingsOf(value: string): string[] {
  const asFormValue = new URLSearchParams({ v: value }).toString().slice('v='.length);
  return [
    ...new Set([value, encodeURIComponent(value.toWellFormed()), asFormValue, JSON.stringify(value).slice(1, -1)]),
  ];
}

/** Masks each text field of `value`, going by its schema, so that tags, ids and signed data stay and the copy is valid.
 * Gives `value` itself if it holds nothing to mask. */
export function maskFields<Value>(schema: z.ZodType<Value>, value: Value, mask: Mask): Value {
  let hasMasked = false;
  function walk(part: z.core.$ZodType | undefined, node: unknown, key: string): unknown {
    if (part === verbatim || node === undefined) return node;
    if (part instanceof z.ZodOptional || part instanceof z.ZodDefault || part instanceof z.ZodLazy) {
      return walk(part.unwrap(), node, key);
    }
    if (part instanceof z.ZodUnion) return walk(optionFor(part, node), node, key);
    if (part instanceof z.ZodArray && Array.isArray(node)) return node.map((item) => walk(part.element, item, key));
    if (part instanceof z.ZodObject || part instanceof z.ZodRecord) {
      const schemaOf = (name: string) => (part instanceof z.ZodObject ? part.shape[name] : part.valueType);
      return Object.fromEntries(
        Object.entries(node as object).map(([name, item]) => [name, walk(schemaOf(name), item, name)]),
      );
    }
    if (typeof node !== 'string' || part?._zod.def.type !== 'string') return node;
    const masked =
      key === 'arguments' ? maskJson(node, mask) : key === 'url' ? maskAfterHost(node, mask) : mask(node, key);
    if (masked === node) return node;
    hasMasked = true;
    // A placeholder may be longer than the field allows. A field that takes none at all is a name of the user's.
    return [masked, masked.slice(0, node.length)].find((text) => z.safeParse(part, text).success) ?? node;
  }
  const copy = walk(schema, value, '') as Value;
  return hasMasked ? copy : value;
}

function optionFor(union: z.ZodUnion, node: unknown): z.core.$ZodType | undefined {
  if (!(union instanceof z.ZodDiscriminatedUnion))
    return union.options.find((option) => z.safeParse(option, node).success);
  const tag = union.def.discriminator;
  return union.options.find((option) => option._zod.propValues?.[tag]?.has((node as Record<string, string>)[tag]));
}

/** The host says which site a grant or a restart is for. */
const maskAfterHost = (url: string, mask: Mask): string =>
  url.replace(/(?<=^[^/]*\/\/[^/]*)\/.*/s, (rest) => mask(rest, 'url'));

/** Value by value, so that it stays JSON. */
function maskJson(json: string, mask: Mask): string {
  if (parseJson(json) === undefined) return mask(json);
  return json.replace(/"(?:[^"\\]|\\.)*"(\s*:)?|-?\d[\d.e+-]*/gi, (token, isKey) => {
    const text = isKey ? '' : token.startsWith('"') ? String(JSON.parse(token)) : token;
    const masked = mask(text);
    return masked === text ? token : JSON.stringify(masked);
  });
}
