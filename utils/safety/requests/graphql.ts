// Runs in pages too, so it uses no library.
import type { Field } from '../../protocol/intent';
import { fieldsOf } from './body';
import type { Payload } from './envelope';

const DOCUMENT_FIELD = /^(\d+\.)?query$/;
const ENVELOPE_FIELD = /^(\d+\.)?(query|operationName|variables|extensions|id)(\.|$)/;

/** Whether any field holds a mutation: the usual one, a raw body, or the `operations` of an upload. */
export function hasMutation(fields: Field[]): boolean {
  return fields.some(({ name, value }) => {
    if (name === 'operations') return hasMutation(fieldsOf(value));
    return (DOCUMENT_FIELD.test(name) || name === 'body') && definitionsOf(value).includes('mutation');
  });
}

/** The top-level fields of a lone mutation, and its variables. Undefined for a batch, or where fragments could hide some. */
export function mutationOf(body: Field[]): Payload | undefined {
  const code = withoutStrings(body.find(({ name }) => name === 'query')?.value ?? '');
  const kinds = definitionsOf(code).filter((kind) => kind !== 'fragment');
  if (kinds.join() !== 'mutation') return undefined;
  const operations: string[] = [];
  const inline: Field[] = [];
  let depth = 0;
  for (const [token, colon] of code.slice(code.search(/\bmutation\b/)).matchAll(/[{}()]|\.{3}|[$@]?\w+(\s*:)?/g)) {
    if ('{('.includes(token)) depth++;
    else if ('})'.includes(token)) depth--;
    else if (colon && depth > 1) inline.push({ name: token.slice(0, -colon.length), value: 'given' });
    else if (depth === 1 && !colon && operations.length > 0) operations.push(token);
    if (token === '{' && depth === 1 && operations.length === 0) operations.push('');
    if (token === '}' && depth === 0) break;
  }
  const variables = body.filter(({ name }) => name.startsWith('variables.'));
  return operations.length > 1 ? { operations: operations.slice(1), args: [...inline, ...variables] } : undefined;
}

/** The top-level fields of every mutation in a body. */
export const mutatedIn = (body: Field[]): string[] =>
  body.flatMap(({ name, value }) =>
    DOCUMENT_FIELD.test(name) ? (mutationOf([{ name: 'query', value }])?.operations ?? []) : [],
  );

const withoutStrings = (document: string): string => document.replace(/"""[\s\S]*?"""|"(?:\\.|[^"\\])*"|#.*/g, '');

/** Whether a body is GraphQL queries and nothing else. In a batch, an entry sent only by its hash could be anything. */
export function isOnlyQueries(body: Field[]): boolean {
  const documents = body.filter(({ name }) => DOCUMENT_FIELD.test(name)).map(({ value }) => definitionsOf(value));
  const entries = new Set(body.map(({ name }) => /^\d+(?=\.)/.exec(name)?.[0]));
  const reads = (kinds: string[]) =>
    kinds.length > 0 && kinds.every((kind) => /^(query|subscription|fragment)$/.test(kind));
  const isEnvelope = body.length > 0 && body.every(({ name }) => ENVELOPE_FIELD.test(name));
  return isEnvelope && documents.length === entries.size && documents.every(reads);
}

/** The keyword of each top-level definition in a document. */
function definitionsOf(document: string): string[] {
  const code = withoutStrings(document);
  const kinds: string[] = [];
  let depth = 0;
  let heading = '';
  for (const character of code) {
    if (character === '{' && depth === 0) {
      kinds.push(/\w+/.exec(heading)?.[0] ?? 'query');
      heading = '';
    }
    if ('{('.includes(character)) depth++;
    else if ('})'.includes(character)) depth--;
    else if (depth === 0) heading += character;
  }
  return kinds;
}
