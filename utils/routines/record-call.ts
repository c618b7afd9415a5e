import { z } from '../lib/zod';
import type { Call, EventOf } from '../protocol/events';
import type { Move } from '../protocol/intent';
import type { FixedStep } from '../protocol/routines';
import { placeOf } from './places';

/** A call that worked, with the facts that the gate saw. */
export interface Deed {
  call: Call;
  result: EventOf<'call_result'>;
  moves: Move[];
  destination: string | undefined;
  onlyRead: boolean;
  wrote: boolean;
}

/** These leave nothing behind on a page that a later step could need. */
const ONLY_LOOK = ['read_page', 'find', 'screenshot', 'ask_user', 'remember', 'finish'];
const HISTORY = /^\s*(back|forward|reload)\s*$/i;
/** What the value of a secret field is shown as. */
const MASKED = /^•+$/;

/** The tool has checked its arguments already; this picks out what a step keeps. */
const argumentsSchema = z
  .object({
    ref: z.string(),
    how: z.enum(['single', 'double', 'right', 'hover']),
    answer: z.string(),
    fields: z.array(z.object({ ref: z.string(), value: z.coerce.string() })),
    submit: z.boolean(),
    keys: z.string(),
    direction: z.string(),
    to: z.string(),
    action: z.enum(['list', 'open', 'switch', 'close']),
    tab: z.unknown(),
    text: z.string(),
    seconds: z.number(),
    need: z.string(),
  })
  .partial();
type Arguments = z.infer<typeof argumentsSchema>;

/** The steps that repeat a call, or undefined if it did something that none can. */
export function stepsFor(deed: Deed): FixedStep[] | undefined {
  const { call, moves, destination } = deed;
  if (ONLY_LOOK.includes(call.name)) return [];
  const args =
    argumentsSchema.safeParse(JSON.parse(call.arguments || '{}', (_, value) => value ?? undefined)).data ?? {};
  const { keys = '', direction = '', to = '', action, text, seconds, need = '' } = args;
  const [move] = moves;
  switch (call.name) {
    case 'click':
      return move && args.ref ? [clickStep(move, args, deed)] : undefined;
    case 'fill':
      return fillSteps(deed, args);
    case 'press':
      return [pressStep(keys, args.ref, move)];
    case 'drag':
      return move?.source && [{ type: 'drag', from: placeOf(move.source), to: placeOf(move.target) }];
    case 'scroll':
      return args.ref ? [] : [{ type: 'scroll', direction }];
    case 'navigate':
    case 'web_search':
      return [{ type: 'navigate', to: HISTORY.test(to) ? to : (destination ?? to) }];
    case 'tabs':
      // Closing a tab other than the current one changes nothing for the steps that follow.
      if (!action || action === 'list' || (action === 'close' && !deed.result.navigated)) return [];
      return [{ type: 'tabs', action, url: destination }];
    case 'wait':
      return [{ type: 'wait', text, seconds }];
    case 'hand_over':
      return [{ type: 'hand_over', need }];
    default:
      return undefined;
  }
}

/** A tick is kept as the state that it led to, since next time the box may be in that state already. */
function clickStep({ target }: Move, { how, answer }: Arguments, { result }: Deed): FixedStep {
  const state = /^Clicked .* It is now (un)?checked\./.exec(result.text);
  if (state) return { type: 'fill', fields: [{ target: placeOf(target), value: String(!state[1]) }] };
  return { type: 'click', target: placeOf(target), how, answer };
}

/** The gate saw the key by its effect, which for Enter in a field may be a press on the button beside it. */
function pressStep(keys: string, ref: string | undefined, move: Move | undefined): FixedStep {
  if (!ref || !move) return { type: 'press', keys };
  const target = placeOf(move.target);
  return move.target.ref !== ref && move.gesture === 'activate'
    ? { type: 'click', target }
    : { type: 'press', keys, target };
}

function fillSteps({ moves, result }: Deed, { fields = [], submit }: Arguments): FixedStep[] {
  const all = fields.flatMap(({ ref, value }, index) => {
    const move = moves.find(({ target }) => target.ref === ref) ?? moves[index];
    return move ? { target: placeOf(move.target), value, isSecret: MASKED.test(move.value ?? ''), ref } : [];
  });
  // The last field that a failed call reports on is the one that it failed at.
  const reached = all.findLastIndex(({ ref }) => result.text.split('\nNew or changed:')[0]?.includes(`[${ref}]`));
  const done = result.status === 'ok' ? all : all.slice(0, Math.max(reached, 0));
  const secret = done.filter(({ isSecret, value }) => isSecret && !/^\{\{[\w-]+\}\}$/.test(value));
  const plain = done.filter((field) => !secret.includes(field)).map(({ target, value }) => ({ target, value }));
  const submits = result.status === 'ok' && submit;
  if (secret.length === 0)
    return plain.length > 0 ? [{ type: 'fill', fields: plain, submit: submits || undefined }] : [];

  const need = `Enter ${secret.map(({ target }) => target.name).join(', ')}${submits ? ', and submit the form' : ''}.`;
  return [...(plain.length > 0 ? [{ type: 'fill' as const, fields: plain }] : []), { type: 'hand_over', need }];
}
