import { defineTool } from '../actions/context';
import { describeEnding } from '../agent/child';
import { planRead } from '../agent/tool';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { MAX_MESSAGE_LENGTH } from '../protocol/cards';

/** For an outside client, which hands work to the user's own model. */
export const runTask = defineTool({
  name: 'run_task',
  description: "Hand a whole task to Errand's own model, if one is set up. It starts in the current tab.",
  parameters: z.object({ task: z.string().trim().min(1).max(MAX_MESSAGE_LENGTH) }),
  roles: [],
  isUntrusted: true,
  label: ({ task }) => msg('stepRunTask', quoted(task)),
  plan: planRead(async ({ task }, context, { id, signal }) => {
    const ending = await context.delegate(task, id, 0);
    signal.throwIfAborted();
    if (!('answer' in ending)) throw new Failure(describeEnding(ending));
    return { text: describeEnding(ending) };
  }),
});
