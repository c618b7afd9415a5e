import { defineTool } from '../actions/context';
import { planRead, type Role } from '../agent/tool';
import { msg } from '../i18n/messages';
import { z } from '../lib/zod';

function handOff(from: Role, to: Role, description: string) {
  return defineTool({
    name: 'hand_off',
    description,
    parameters: z.object({ summary: z.string().trim().min(1).max(8000).describe('What you found, and what is left') }),
    roles: [from],
    // A researcher has no other way to get something done.
    isOptional: from === 'operator',
    label: () => msg('stepHandOff'),
    plan: planRead(async ({ summary }, context) => {
      await context.handOff(to, summary);
      return { text: `Handed to the ${to}.` };
    }),
  });
}

export const handOffs = [
  handOff(
    'operator',
    'researcher',
    'Pass the conversation to the read-only researcher, when the rest is research that needs sources.',
  ),
  handOff(
    'researcher',
    'operator',
    'Pass the conversation to the operator, when the user needs something done on a page.',
  ),
];
