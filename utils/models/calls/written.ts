// Calls that a model wrote into its text, because the server has no tool calling or could not parse them.
import type { ToolSpec } from '../../agent/model';
import { isRecord } from '../../lib/text';
import type { Call } from '../../protocol/events';
import { leadingGroup, parseLoose, parseSequence } from './loose-json';
import { toolNamed } from './repair';
import { MOST_CALLS } from './runaway';

const MARKER = /<\/?tool_calls?>|\[(?:TOOL_CALLS|(?:END_)?TOOL_REQUEST)\]|<\|python_tag\|>/.source;
const WRAPPING = new RegExp(`^(?:${MARKER}|\`\`\`(?:json|python|tool_code|tool_call|xml)?|[\\s,;])*`, 'i');
const FUNCTION_TAG = /^<function=([^>\s]+)>(.*?)<\/function>/s;
const PARAMETER_TAG = /<parameter=([^>\s]+)>\n?(.*?)\n?(?:<\/parameter>|(?=<parameter=)|$)/gs;
const LEADING_NAME = /^([\w.]+)(?:\[ARGS\])?(?=[({])/;

const NAME_KEYS = ['name', 'tool', 'tool_name', 'function', 'action'];
const ARGUMENT_KEYS = ['arguments', 'parameters', 'args', 'input', 'params', 'action_input'];
const LIST_KEYS = ['tool_calls', 'tool_call', 'function_call', 'function', 'actions', 'action'];

function callOf(name: string, args: unknown): Call {
  return { id: '', name, arguments: typeof args === 'string' ? args : JSON.stringify(args) };
}

/** Undefined when the value is data rather than calls. An empty action is a call with no name. */
function callsIn(value: unknown, tools: ToolSpec[]): Call[] | undefined {
  if (Array.isArray(value)) {
    const lists = value.map((item) => callsIn(item, tools));
    return lists.length > 0 && lists.every((list) => list !== undefined) ? lists.flat() : undefined;
  }
  if (!isRecord(value)) return undefined;
  const [first, ...others] = Object.keys(value);
  if (first === undefined) return [callOf('', {})];
  if (others.length === 0 && toolNamed(first, tools) && isRecord(value[first])) return [callOf(first, value[first])];

  const nameKey = NAME_KEYS.find((key) => typeof value[key] === 'string');
  if (!nameKey) {
    const listKey = LIST_KEYS.find((key) => key in value);
    return listKey ? callsIn(value[listKey], tools) : undefined;
  }
  const { [nameKey]: name, ...rest } = value;
  const argumentKey = ARGUMENT_KEYS.find((key) => key in rest);
  if (argumentKey !== 'arguments' && !toolNamed(String(name), tools)) return undefined;
  return [callOf(String(name), argumentKey ? rest[argumentKey] : rest)];
}

type Read = { calls: Call[] | undefined; length: number };

function readFunctionTag(text: string): Read | undefined {
  const [whole, name, body = ''] = FUNCTION_TAG.exec(text) ?? [];
  if (!whole || !name) return undefined;
  const parameters = Array.from(body.matchAll(PARAMETER_TAG), ([, key, value]) => [key, value]);
  return { calls: [callOf(name, parameters.length > 0 ? Object.fromEntries(parameters) : body)], length: whole.length };
}

/** `click(ref="a")`, `click({"ref": "a"})` or Mistral's `click[ARGS]{"ref": "a"}`. */
function readNamed(text: string, tools: ToolSpec[]): Read | undefined {
  const [head, name] = LEADING_NAME.exec(text) ?? [];
  const group = head && leadingGroup(text.slice(head.length));
  if (!head || !name || !group || !toolNamed(name, tools)) return undefined;
  const inner = group.slice(1, -1);
  const args = parseSequence(inner)?.[0] ?? parseLoose(`{${inner}}`);
  return isRecord(args) ? { calls: [callOf(name, args)], length: head.length + group.length } : undefined;
}

function readGroup(text: string, tools: ToolSpec[]): Read | undefined {
  const group = leadingGroup(text);
  if (!group) return undefined;
  const value = parseLoose(group);
  const isPythonList = value === undefined && group.startsWith('[');
  return {
    calls: isPythonList ? parseWritten(group.slice(1, -1), tools) : callsIn(value, tools),
    length: group.length,
  };
}

/** The calls in a text that is whole calls and nothing else. */
export function parseWritten(text: string, tools: ToolSpec[]): Call[] | undefined {
  const calls: Call[] = [];
  let rest = text.replace(WRAPPING, '');
  // Past the cap the reply is refused, whatever follows.
  while (rest && calls.length <= MOST_CALLS) {
    const read = readFunctionTag(rest) ?? readNamed(rest, tools) ?? readGroup(rest, tools);
    if (!read?.calls) return undefined;
    calls.push(...read.calls.slice(0, MOST_CALLS + 1));
    rest = rest.slice(read.length).replace(WRAPPING, '');
  }
  return calls.length > 0 ? calls : undefined;
}

/** The calls that a text ends with, whatever comes before them. */
export function parseTrailing(text: string, tools: ToolSpec[]): Call[] | undefined {
  const starts = [...text.matchAll(new RegExp(`${MARKER}|<function=|\`\`\`|[{[]`, 'g'))].slice(-100);
  return starts.map(({ index }) => parseWritten(text.slice(index), tools)).find(Boolean);
}

/** Whether a text holds what looks like a call, whole or not. */
export function mentionsCall(text: string, tools: ToolSpec[]): boolean {
  const name = `(?:${tools.map((tool) => tool.name).join('|')})`;
  const patterns = [
    MARKER,
    '<function=|to=functions\\.|tool[_▁]calls?[_▁]begin',
    `^${name}\\(["']`,
    // Or as its last line. An answer may quote code such as `find(list, test)`.
    `(?:^|\\n)${name}(?:\\((?:["'].*|\\w*)\\)| ?\\{.*)[\\s;\`]*$`,
    `(?:^|\\n|[.!?] )\\**Action: *${name}\\b`,
    `["'](?:${NAME_KEYS.join('|')})["']\\s*:\\s*["']${name}["']`,
    `\\{\\s*["']${name}["']\\s*:\\s*\\{`,
    `\\b${name}\\((?:\\w+=|\\{)`,
  ];
  return new RegExp(patterns.join('|')).test(text);
}
