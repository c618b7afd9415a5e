// Mends calls whose meaning is plain though their form is wrong. What stays wrong gets its error as a tool result.

import type { ToolSpec } from '../../agent/model';
import { isRecord, parseJson } from '../../lib/text';
import type { Call } from '../../protocol/events';
import { parseLoose, parseSequence } from './loose-json';

const bare = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, '');

/** Sees through a namespace (`functions.click`), another case (`readPage`) and leaked template tokens. */
export function toolNamed(written: string, tools: ToolSpec[]): ToolSpec | undefined {
  const name = bare(written.replace(/<\|.*/s, '').replace(/^.*[.:/](?=\D)|^(browser|functions?|tools?)_/s, ''));
  return tools.find((tool) => bare(tool.name) === name);
}

function fitObject(value: Record<string, unknown>, properties: unknown): Record<string, unknown> {
  const schemas = isRecord(properties) ? properties : {};
  const given = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(given.map(([key, field]) => [key, fit(field, schemas[key])]));
}

/** Gives a value the type that its JSON Schema asks for, where no meaning is lost. */
function fit(value: unknown, schema: unknown): unknown {
  if (!isRecord(schema) || schema.type === undefined) return value;
  if (schema.type === 'string') return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
  if (Array.isArray(schema.type)) return value;
  const parsed = typeof value === 'string' ? (parseLoose(value) ?? value) : value;
  if (schema.type === 'array') return [parsed].flat().map((item) => fit(item, schema.items));
  return schema.type === 'object' && isRecord(parsed) ? fitObject(parsed, schema.properties) : parsed;
}

/** Each set of arguments in the text: one as a rule, more where a server ran parallel calls together. */
function argumentSets(text: string): unknown[] | undefined {
  const decoded = parseJson(text);
  if (decoded === null || !text.trim()) return [{}];
  return typeof decoded === 'string' ? argumentSets(decoded) : parseSequence(text);
}

export function repairCall(call: Call, tools: ToolSpec[]): Call[] {
  const tool = toolNamed(call.name, tools);
  // Servers refuse a history that holds a name of any other form.
  const name = tool?.name ?? call.name.replace(/[^\w-]/g, '_').slice(0, 64);
  const sets = argumentSets(call.arguments);
  if (!tool || !sets?.every(isRecord)) return [{ ...call, name }];
  const texts = sets.map((set) => JSON.stringify(fit(set, tool.parameters)));
  // A server that sends the same arguments twice over, or `{}` before the real ones, means one call.
  const distinct = [...new Set(texts)].filter((text, index, { length }) => text !== '{}' || index > 0 || length === 1);
  return distinct.map((text) => ({ id: call.id, name, arguments: text }));
}
