import { defineTool } from '../actions/context';
import { CHARACTERS_PER_TOKEN } from '../agent/budget';
import { describeEnding } from '../agent/child';
import { clip } from '../agent/tokens';
import { planRead } from '../agent/tool';
import { msg } from '../i18n/messages';
import { z } from '../lib/zod';
import type { Ending } from '../protocol/events';

const MOST_DELEGATES = 4;

const parameters = z.object({
  tasks: z
    .array(z.string().trim().min(1).max(4000))
    .min(1)
    .max(MOST_DELEGATES)
    .describe('One each. They see nothing else, so give every detail and URL'),
});

const findingsOf = (ending: Ending): string => `${'answer' in ending ? '' : 'No findings. '}${describeEnding(ending)}`;

export const delegate = defineTool({
  name: 'delegate',
  description: `Have up to ${MOST_DELEGATES} read-only researchers work at once, each in its own tab, and get their findings.`,
  parameters,
  roles: ['operator'],
  isOptional: true,
  isUntrusted: true,
  label: () => msg('stepDelegate'),
  plan: planRead(async ({ tasks }, context, { id, signal }) => {
    const endings = await Promise.all(tasks.map((task, index) => context.delegate(task, id, index)));
    signal.throwIfAborted();
    const share = context.resultBudget / CHARACTERS_PER_TOKEN / tasks.length;
    const reports = endings.map((ending, index) => `Researcher ${index + 1}:\n${clip(findingsOf(ending), share)}`);
    return { text: reports.join('\n\n'), failed: !endings.some((ending) => 'answer' in ending) };
  }),
});
