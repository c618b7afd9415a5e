import type { ToolContext } from '../../actions/context';
import { INSTRUCTIONS } from '../../agent/instructions';
import type { Agent } from '../../agent/model';
import { briefSpecOf, specOf } from '../../agent/specs';
import { type Role, withContext } from '../../agent/tool';
import { TOOLS } from '../../tools';

interface AgentOptions {
  role: Role;
  isCompact: boolean;
  seesImages: boolean;
  /** What the user has set up for this role to know. */
  briefing: string[];
}

export const isResearcher = (role: Role): boolean => role === 'researcher' || role === 'delegate';

export function agentFor({ role, isCompact, seesImages, briefing }: AgentOptions, context: ToolContext): Agent {
  const own = TOOLS.filter(({ roles, needsVision }) => roles.includes(role) && (seesImages || !needsVision));
  const tools = withContext(own, context);
  const instructions = INSTRUCTIONS[role === 'delegate' ? 'researcher' : role][isCompact ? 'compact' : 'full'];
  return {
    instructions: [instructions, ...briefing].join('\n\n'),
    tools,
    specs: isCompact ? tools.filter(({ isOptional }) => !isOptional).map(briefSpecOf) : tools.map(specOf),
  };
}
