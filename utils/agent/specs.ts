import { z } from '../lib/zod';
import type { ToolSpec } from './model';
import type { Tool } from './tool';

/** Every server takes these. Bounds and formats would cost tokens, and a call that breaks one is told so. */
const KEYWORDS = ['type', 'enum', 'required'];

type Schema = z.core.JSONSchema.JSONSchema;

function flatten(schema: Schema, keywords: string[]): Record<string, unknown> {
  // A union lists its plainest form first, and only that is offered.
  const { items, properties, ...own } = { ...schema.anyOf?.[0], ...schema };
  const inner = (part: unknown) => flatten(part as Schema, keywords);
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, inner(field)]);
  return {
    ...Object.fromEntries(Object.entries(own).filter(([keyword]) => keywords.includes(keyword))),
    ...(items && { items: inner(items) }),
    ...(properties && { properties: Object.fromEntries(fields) }),
  };
}

const schemaOf = (tool: Pick<Tool, 'parameters'>) => z.toJSONSchema(tool.parameters, { io: 'input' });

export function specOf(tool: Pick<Tool, 'name' | 'description' | 'parameters'>): ToolSpec {
  const parameters = flatten(schemaOf(tool), [...KEYWORDS, 'description']);
  return { name: tool.name, description: tool.description, parameters };
}

/** For a small window: a tool's first sentence, and its arguments without their descriptions. */
export function briefSpecOf(tool: Tool): ToolSpec {
  const [description = ''] = tool.description.split(/(?<=\.) /);
  return { name: tool.name, description, parameters: flatten(schemaOf(tool), KEYWORDS) };
}
