// Tool calling for servers that have none: the tools go into the instructions, and calls and results into plain turns.
import type { ChatMessage, Prompt, ToolSpec } from '../../agent/model';
import { isRecord } from '../../lib/text';
import { argumentsOf } from '../wires/history';

/** A server that holds a reply to a schema lets nothing but the JSON through. */
const written = (call: object, isEnforced: boolean) =>
  isEnforced ? JSON.stringify(call) : `<tool_call>${JSON.stringify(call)}</tool_call>`;

const howToCall = (isEnforced: boolean) => `To use a tool, reply with this and nothing else:
${written({ name: 'TOOL', arguments: { KEY: 'VALUE' } }, isEnforced)}
Tools (? marks an optional argument):`;

const callSchemaOf = ({ name, parameters }: ToolSpec) => ({
  type: 'object',
  properties: { name: { enum: [name] }, arguments: parameters },
  required: ['name', 'arguments'],
  additionalProperties: false,
});

/** A JSON Schema as a TypeScript-like type, in a third of the tokens. */
function typeOf(schema: unknown): string {
  if (!isRecord(schema)) return 'any';
  if (Array.isArray(schema.enum)) return schema.enum.map((value) => JSON.stringify(value)).join('|');
  if (Array.isArray(schema.anyOf)) return schema.anyOf.map(typeOf).join('|');
  if (schema.type === 'array') return `[${typeOf(schema.items)}]`;
  if (!isRecord(schema.properties)) return String(schema.type);
  const required = Array.isArray(schema.required) ? schema.required : [];
  const fields = Object.entries(schema.properties).map(([key, field]) => {
    const hint = isRecord(field) && field.description ? ` (${field.description})` : '';
    return `${key}${required.includes(key) ? '' : '?'}: ${typeOf(field)}${hint}`;
  });
  return `{${fields.join(', ')}}`;
}

const describe = ({ name, parameters, description }: ToolSpec) => `${name} ${typeOf(parameters)}: ${description}`;

function plainTurn(message: ChatMessage, isEnforced: boolean): ChatMessage {
  if (message.role === 'user') return message;
  if (message.role === 'tool') return { role: 'user', text: `Result of ${message.name}:\n${message.text}` };
  const calls = message.calls.map((call) => written({ name: call.name, arguments: argumentsOf(call) }, isEnforced));
  // Prose beside a call would teach the model a form that is refused.
  return { role: 'assistant', text: calls.join('\n') || message.text, calls: [] };
}

/** With `isEnforced`, the server is asked to let the model write nothing but one call. A small one seldom does so unaided. */
export function asTextProtocol({ instructions, tools, messages }: Prompt, isEnforced: boolean): Prompt {
  const turns: ChatMessage[] = [];
  // Many chat templates insist that roles alternate.
  for (const turn of messages.map((message) => plainTurn(message, isEnforced))) {
    const previous = turns.at(-1)?.role === turn.role ? turns.pop() : undefined;
    turns.push(previous ? { ...turn, text: `${previous.text}\n\n${turn.text}` } : turn);
  }
  const manual = tools.length > 0 ? [howToCall(isEnforced), ...tools.map(describe)].join('\n') : '';
  const replySchema = isEnforced && tools.length > 0 ? { anyOf: tools.map(callSchemaOf) } : undefined;
  return { instructions: `${instructions}\n\n${manual}`.trim(), tools: [], messages: turns, replySchema };
}
