// Runs in pages too, so it uses no library.

import { parseJsonExactly } from '../../lib/text';
import type { Field } from '../../protocol/intent';

/** A request's body: its text, or the fields of a form. */
export type Body = string | Field[];

const MAX_DEPTH = 8;
const FORM_ENCODED = /^[^\s=&{<"]+=[^\s&]*(&[^\s=&]*(=[^\s&]*)?)*$/;
const MULTIPART_FIELD = /^content-disposition:.*?\bname="([^"]*)"(?:.*?filename="([^"]*)")?.*?\r\n\r\n(.*)$/ims;

/** Every value in a body, under a path such as `items.0.id`. Text of no known format is one field, `body`. */
export function fieldsOf(body: Body): Field[] {
  if (typeof body !== 'string') return body;
  if (body === '') return [];
  const json = parseJsonExactly(body);
  if (typeof json === 'object' && json !== null) return flatten(json, []);
  const parts = body.startsWith('--') && body.includes('\r\n') ? multipartFields(body) : [];
  if (parts.length > 0) return parts;
  if (FORM_ENCODED.test(body)) return listParameters(new URLSearchParams(body));
  return [{ name: 'body', value: body }];
}

export const queryOf = (url: URL): Field[] => listParameters(url.searchParams);

const listParameters = (parameters: URLSearchParams): Field[] =>
  [...parameters].map(([name, value]) => ({ name, value }));

function flatten(value: unknown, path: string[]): Field[] {
  if (typeof value !== 'object' || value === null) return [{ name: path.join('.'), value: String(value) }];
  if (path.length === MAX_DEPTH) return [{ name: path.join('.'), value: '(nested data)' }];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, [...path, key]));
}

function multipartFields(body: string): Field[] {
  const boundary = body.slice(0, body.indexOf('\r\n'));
  return body.split(boundary).flatMap((part) => {
    const [, name, filename, content = ''] = MULTIPART_FIELD.exec(part.trimStart()) ?? [];
    return name === undefined ? [] : [{ name, value: filename ?? content.replace(/\r\n$/, '') }];
  });
}
