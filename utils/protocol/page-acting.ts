import { z } from '../lib/zod';
import { type Calls, nothing } from './calls';
import { frameReplySchema } from './page-reading';
import { kind } from './variants';

/** CSS pixels from the top left corner of a frame's viewport. */
const pointSchema = z.object({ x: z.number(), y: z.number() });
export type Point = z.infer<typeof pointSchema>;

export const clickStyleSchema = z.enum(['single', 'double', 'triple', 'right', 'hover']);
export type ClickStyle = z.infer<typeof clickStyleSchema>;

export const heldKeySchema = z.enum(['Control', 'Shift', 'Alt']);
export type HeldKey = z.infer<typeof heldKeySchema>;

export const MOST_PRESSES = 100;
export const LONGEST_DRAG = 10_000;

export const directionSchema = z.enum(['down', 'up', 'left', 'right', 'top', 'bottom']);
export type Direction = z.infer<typeof directionSchema>;

/** Messages between the background and a page are JSON, so the bytes travel as base64. */
const uploadSchema = z.object({ name: z.string(), type: z.string(), base64: z.string() });
export type Upload = z.infer<typeof uploadSchema>;

/** One thing to do in one frame. */
export const pageActionSchema = z.discriminatedUnion('kind', [
  /** `at` is a ref or a point. */
  kind('click', { at: z.union([z.string(), pointSchema]), how: clickStyleSchema, hold: heldKeySchema.optional() }),
  kind('fill', {
    ref: z.string(),
    /** As the model wrote it, placeholders included. */
    value: z.string(),
    /** The attachments that `value` names, if it names nothing else. */
    named: z.array(z.object({ name: z.string(), type: z.string() })).optional(),
    /** `value` is from a table that may write decimal commas. */
    mayHaveDecimalComma: z.boolean().optional(),
    /** Added once the gate has cleared the action: `value` with its secrets put in. Typed, and never echoed. */
    revealed: z.string().optional(),
    /** Added once the gate has cleared the action: the attachments that `value` names. */
    files: z.array(uploadSchema).optional(),
  }),
  /** Characters with no line end or tab among them, at the caret. `revealed` is as for `fill`. */
  kind('type', { value: z.string(), ref: z.string().optional(), revealed: z.string().optional() }),
  kind('select', { text: z.string(), ref: z.string().optional() }),
  /** Sends what the field `ref` belongs to. */
  kind('submit', { ref: z.string() }),
  /** One key with its modifiers. Without `ref` it goes to whatever has the focus. */
  kind('press', {
    keys: z.string(),
    ref: z.string().optional(),
    times: z.int().optional(),
    /** The key stands for a line end or a tab in typed text. */
    inText: z.boolean().optional(),
  }),
  /** Without `ref`, the frame's main scroll area. */
  kind('scroll', { direction: directionSchema, ref: z.string().optional() }),
  /** `by` counts from the middle of `to`, or without that from where the drag begins. */
  kind('drag', { from: z.string(), to: z.string().optional(), by: pointSchema.optional() }),
]);
export type PageAction = z.infer<typeof pageActionSchema>;
export type ActionOf<Kind extends PageAction['kind']> = Extract<PageAction, { kind: Kind }>;

/** What an action found when it read the page back. */
export const actionResultSchema = z.object({
  report: z.string(),
  /** What a model might try after a failure. */
  advice: z.string().optional(),
  failed: z.boolean(),
  /** What a filled field now holds, with secrets masked. */
  value: z.string().optional(),
  /** The state that the action turned a tick box or a switch to. */
  checked: z.boolean().optional(),
  /** It had an effect that a view of the page may not show, such as a moved box or a selection. */
  hadEffect: z.boolean().optional(),
  /** Present if the page may yet take the action when its server answers: what was done, with no word of the outcome. */
  provisional: z.string().optional(),
});
export type ActionResult = z.infer<typeof actionResultSchema>;

/** Where an action without a ref goes: to the focus, to what scrolls, or to a point. */
const locatorSchema = z.union([z.enum(['focus', 'scroll']), pointSchema]);
export type Locator = z.infer<typeof locatorSchema>;

export const actingCalls = {
  /** The frame inside this one that such an action belongs to, if there is one. */
  innerFrame: { params: z.object({ locator: locatorSchema }), reply: frameReplySchema },
  /** Brings an inner frame into view. Fails if something covers it. */
  reachFrame: { params: z.object({ id: z.number() }), reply: nothing },
} satisfies Calls;
