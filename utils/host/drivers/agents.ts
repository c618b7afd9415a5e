import type { ToolContext } from '../../actions/context';
import { INSTRUCTIONS } from '../../agent/instructions';
import type { Agent } from '../../agent/run';
import { briefSpecOf, specOf } from '../../agent/specs';
import type { Tool } from '../../agent/tool';
import { TOOLS } from '../../tools';
import { handOffTo } from '../../tools/hand-off';

/** A delegate is a researcher that works for the operator, and so cannot turn to the user or hand off. */
export type Role = 'operator' | 'researcher' | 'delegate';

const FOR_RESEARCH = [
  'read_page',
  'find',
  'click',
  'scroll',
  'navigate',
  'tabs',
  'wait',
  'web_search',
  'remember',
  'finish',
];
/** A small window has no room to describe these, and a small model little use for them. */
const LEFT_OUT_WHEN_COMPACT = ['drag', 'screenshot', 'save_file', 'delegate'];

export interface Casting {
  context: ToolContext;
  isCompact: boolean;
  seesImages: boolean;
  /** What the user has set up for this role to know. */
  briefing: string[];
}

function toolsOf(role: Role, { context, isCompact, seesImages }: Casting): Tool[] {
  const all = TOOLS.map((create) => create(context)).filter(({ name }) => seesImages || name !== 'screenshot');
  if (role === 'operator') return isCompact ? all : [...all, handOffTo('researcher')(context)];
  const reading = all.filter(({ name }) => FOR_RESEARCH.includes(name));
  return role === 'delegate' ? reading : [...reading, handOffTo('operator')(context)];
}

export function agentFor(role: Role, casting: Casting): Agent {
  const { isCompact, briefing } = casting;
  const name = role === 'operator' ? role : 'researcher';
  const tools = toolsOf(role, casting);
  const mainTools = tools.filter((tool) => !LEFT_OUT_WHEN_COMPACT.includes(tool.name));
  return {
    name,
    instructions: [INSTRUCTIONS[name][isCompact ? 'compact' : 'full'], ...briefing].join('\n\n'),
    tools,
    specs: isCompact ? mainTools.map(briefSpecOf) : tools.map(specOf),
    readOnly: role !== 'operator',
  };
}
