import { defineTool } from '../actions/context';
import { planInFrames } from '../actions/frames';
import { namedAttachments, refuseMasked } from '../actions/supply';
import { ACTING_ROLES } from '../agent/tool';
import { msg } from '../i18n/messages';
import { type CallRecord, movesOf } from '../journal/call-records';
import { detailsOf, finalStatusOf } from '../journal/outcomes';
import { z } from '../lib/zod';
import type { PageAction } from '../protocol/page-acting';
import type { FixedStep } from '../protocol/routines';
import { placeOf } from '../routines/places';
import { MASK } from '../safety/secrets/recognise';

const MOST_FIELDS = 50;
const LONGEST_VALUE = 100_000;

// Models send `true` for a checkbox and `3` for a quantity, whatever the schema says.
const valueSchema = z.union([z.string().max(LONGEST_VALUE), z.number(), z.boolean()]);
const fieldSchema = z.object({ ref: z.string(), value: valueSchema });
const parameters = z.object({ fields: z.array(fieldSchema).min(1).max(MOST_FIELDS), submit: z.boolean().optional() });

export const fill = defineTool({
  name: 'fill',
  description:
    'Set fields of any kind: text, dropdown (option name), checkbox (true or false), radio, slider, date, editor, ' +
    'file (attachment name). It replaces what they hold. submit then sends the form.',
  parameters,
  roles: ACTING_ROLES,
  label: () => msg('stepFill'),
  routineSteps,
  recordsFailures: true,
  plan({ fields, submit }, context) {
    for (const { value } of fields) refuseMasked(String(value));
    const inFrame = (ref: string, action: PageAction) => ({ frameId: context.workspace.frameOf(ref), action });
    const { mayHaveDecimalComma } = context;
    const actions = fields.map(({ ref, value }) => {
      const named = namedAttachments(String(value), context.attachments())?.map(({ name, type }) => ({ name, type }));
      return inFrame(ref, { kind: 'fill', ref, value: String(value), named, mayHaveDecimalComma });
    });
    const ref = fields.at(-1)?.ref ?? '';
    return planInFrames(context, actions, { submit: submit ? inFrame(ref, { kind: 'submit', ref }) : undefined });
  },
});

/** A secret that was typed as it is becomes a hand-over, so that no routine holds one. */
function routineSteps({ fields, submit }: z.infer<typeof parameters>, record: CallRecord): FixedStep[] {
  const moves = movesOf(record);
  const hasFailed = finalStatusOf(record) === 'failed';
  const filled = detailsOf(record.result?.details, 'action').filter(
    ({ action, failed }) => action === 'fill' && !failed,
  );
  const done = fields.slice(0, hasFailed ? filled.length : undefined).flatMap(({ ref, value: written }, index) => {
    const move = moves.find(({ target }) => target.ref === ref) ?? moves[index];
    // The journal masks what may be a card number in a call, but the page knows what its field is for.
    const value = String(written).includes(MASK) ? (move?.value ?? MASK) : String(written);
    const isSecret = move?.value === MASK || value.includes(MASK);
    return move ? { target: placeOf(move.target), value, isSecret } : [];
  });
  const plain = done.filter(({ isSecret }) => !isSecret).map(({ target, value }) => ({ target, value }));
  const secret = done.filter(({ isSecret }) => isSecret).map(({ target }) => target.name);
  const submits = submit && !hasFailed;
  const need = `Enter ${secret.join(', ')}${submits ? ', and submit the form' : ''}.`;
  return [
    ...(plain.length > 0
      ? [{ type: 'fill' as const, fields: plain, submit: (submits && secret.length === 0) || undefined }]
      : []),
    ...(secret.length > 0 ? [{ type: 'hand_over' as const, need }] : []),
  ];
}
