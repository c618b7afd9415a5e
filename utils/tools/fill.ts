import { Denied, type Outcome, type Step } from '../agent/tool';
import { Failure } from '../protocol/failure';
import { z } from '../protocol/zod';
import type { FrameAction } from './act';
import { planInFrames, planOnRef } from './frames';
import { defineTool, type Kit } from './kit';
import { filesToUpload, namedAttachments } from './supply';

const MOST_FIELDS = 50;
const LONGEST_VALUE = 100_000;

// Models send `true` for a checkbox and `3` for a quantity, whatever the schema says.
const valueSchema = z.union([z.string().max(LONGEST_VALUE), z.number(), z.boolean()]);
const fieldSchema = z.object({ ref: z.string(), value: valueSchema });
const parameters = z.object({ fields: z.array(fieldSchema).min(1).max(MOST_FIELDS), submit: z.boolean().optional() });

export const fill = defineTool<z.infer<typeof parameters>>((kit) => ({
  name: 'fill',
  description:
    'Set fields of any kind: text, dropdown (option name), checkbox (true or false), radio, slider, date, editor, ' +
    'file (attachment name). It replaces what they hold. submit then sends the form.',
  parameters,
  async plan({ fields, submit }) {
    const plan = await planInFrames(
      kit,
      fields.map(({ ref, value }) => actionFor(kit, ref, String(value))),
    );
    // The user is not asked to approve the upload of a file that is not there.
    for (const move of plan.intent.kind === 'act' ? plan.intent.moves : []) {
      if (move.gesture === 'upload') filesToUpload(move.value ?? '', kit.attachments());
    }
    if (!submit) return plan;
    const refs = fields.map(({ ref }) => ref);
    return { ...plan, run: async (step) => send(kit, step, refs, await plan.run(step)) };
  },
}));

function actionFor(kit: Kit, ref: string, value: string): FrameAction {
  const namesFiles = namedAttachments(value, kit.attachments()) !== undefined;
  return { frameId: kit.workspace.frameOf(ref), action: { kind: 'fill', ref, value, namesFiles } };
}

/** Goes through the gate on its own, so that a card shows the values that are really in the form. */
async function send(kit: Kit, step: Step, refs: string[], filled: Outcome): Promise<Outcome> {
  const ref = refs.at(-1) ?? '';
  if (filled.failed || filled.navigated) return { ...filled, text: `Nothing was submitted.\n${filled.text}` };
  try {
    const sent = await step.perform(() => planOnRef(kit, ref, { kind: 'submit', ref }));
    // Each field has reported in a line. What follows those lines is about a page that may now be gone.
    const lines = filled.text.split('\n').slice(0, sent.navigated && !sent.reloaded ? refs.length : undefined);
    return { ...sent, text: [...lines, sent.text].join('\n') };
  } catch (error) {
    if (error instanceof Denied || !(error instanceof Failure)) throw error;
    return { ...filled, failed: true, text: `${filled.text}\nNothing was submitted. ${error.message}` };
  }
}
