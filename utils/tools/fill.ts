import { defineTool, type ToolContext } from '../actions/context';
import { planInFrames, planOnRef } from '../actions/frames';
import type { FrameAction } from '../actions/sequence';
import { filesToUpload, namedAttachments } from '../actions/supply';
import { Denied, type Outcome, type RunningCall } from '../agent/tool';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';

const MOST_FIELDS = 50;
const LONGEST_VALUE = 100_000;

// Models send `true` for a checkbox and `3` for a quantity, whatever the schema says.
const valueSchema = z.union([z.string().max(LONGEST_VALUE), z.number(), z.boolean()]);
const fieldSchema = z.object({ ref: z.string(), value: valueSchema });
const parameters = z.object({ fields: z.array(fieldSchema).min(1).max(MOST_FIELDS), submit: z.boolean().optional() });

export const fill = defineTool<z.infer<typeof parameters>>((context) => ({
  name: 'fill',
  description:
    'Set fields of any kind: text, dropdown (option name), checkbox (true or false), radio, slider, date, editor, ' +
    'file (attachment name). It replaces what they hold. submit then sends the form.',
  parameters,
  async plan({ fields, submit }) {
    const plan = await planInFrames(
      context,
      fields.map(({ ref, value }) => actionFor(context, ref, String(value))),
    );
    // The user is not asked to approve the upload of a file that is not there.
    for (const move of plan.intent.kind === 'act' ? plan.intent.moves : []) {
      if (move.gesture === 'upload') filesToUpload(move.value ?? '', context.attachments());
    }
    if (!submit) return plan;
    const refs = fields.map(({ ref }) => ref);
    return { ...plan, run: async (step) => send(context, step, refs, await plan.run(step)) };
  },
}));

function actionFor(context: ToolContext, ref: string, value: string): FrameAction {
  const namesFiles = namedAttachments(value, context.attachments()) !== undefined;
  return { frameId: context.workspace.frameOf(ref), action: { kind: 'fill', ref, value, namesFiles } };
}

/** Goes through the gate on its own, so that a card shows the values that are really in the form. */
async function send(context: ToolContext, step: RunningCall, refs: string[], filled: Outcome): Promise<Outcome> {
  const ref = refs.at(-1) ?? '';
  if (filled.failed || filled.navigated) return { ...filled, text: `Nothing was submitted.\n${filled.text}` };
  try {
    const sent = await step.perform(() => planOnRef(context, ref, { kind: 'submit', ref }));
    // Each field has reported in a line. What follows those lines is about a page that may now be gone.
    const lines = filled.text.split('\n').slice(0, sent.navigated && !sent.reloaded ? refs.length : undefined);
    return { ...sent, text: [...lines, sent.text].join('\n') };
  } catch (error) {
    if (error instanceof Denied || !(error instanceof Failure)) throw error;
    return { ...filled, failed: true, text: `${filled.text}\nNothing was submitted. ${error.message}` };
  }
}
