// The routine file. It is public: add to it, never rename or remove. docs/routine.schema.json is made from it.
import { z } from '../lib/zod';
import { clickStyleSchema, heldKeySchema, LONGEST_DRAG, MOST_PRESSES } from './page-acting';
import { userTextSchema } from './user-text';
import { watchSchema } from './watches';

export const ROUTINE_VERSION = 1;
export const MAX_ROUNDS = 1000;
export const MAX_ROUTINE_LENGTH = 1_000_000;

const text = z.string().max(100_000);
const label = z.string().trim().min(1).max(2000);
export const variableSchema = z.string().regex(/^[\p{L}_][\p{L}\p{M}\p{N}_]{0,59}$/u, 'badVariable');

export const placeSchema = z.strictObject({
  role: label,
  name: text,
  /** Words that its row or card must hold. */
  within: text.optional(),
  /** Words around it, used only to tell look-alikes apart. */
  near: text.optional(),
});
/** A control, by what a person would call it. */
export type Place = z.infer<typeof placeSchema>;

/** Something that is read. Its name may be the very text that changes, and so may be left out. */
export const sourceSchema = placeSchema.partial({ name: true });
export type Source = z.infer<typeof sourceSchema>;

/** Where a value is on a page: exactly one of `target` and `label`. */
export const readingSchema = z.strictObject({
  /** A field gives its value, and anything else its text. */
  target: sourceSchema.optional(),
  /** The value is the text beside these words: after them on their line, in the next cell, or just below. */
  label: label.optional(),
  /** With a `label` in a table: the header of the column to read in the label's row. */
  column: label.optional(),
  /** With a `label` that the page has more than once: words that its row, card or section must hold. */
  within: label.optional(),
});
export type Reading = z.infer<typeof readingSchema>;

/** What should follow a step. In `path`, `*` stands for one segment. */
const expectSchema = z.strictObject({ path: label.optional(), text: label.optional() });

function fixed<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.strictObject({ type: z.literal(type), ...shape, expect: expectSchema.optional() });
}

const offset = z.number().min(-LONGEST_DRAG).max(LONGEST_DRAG).optional();

const fixedSteps = [
  fixed('click', {
    target: placeSchema,
    how: clickStyleSchema.optional(),
    hold: heldKeySchema.optional(),
    answer: text.optional(),
  }),
  fixed('fill', {
    fields: z.array(z.strictObject({ target: placeSchema, value: text })).min(1),
    submit: z.boolean().optional(),
  }),
  fixed('type', { text: text.min(1), target: placeSchema.optional() }),
  fixed('select_text', { text: text.min(1), target: placeSchema.optional() }),
  fixed('press', { keys: label, target: placeSchema.optional(), times: z.int().min(1).max(MOST_PRESSES).optional() }),
  fixed('drag', { from: placeSchema, to: placeSchema.optional(), dx: offset, dy: offset }),
  fixed('scroll', { direction: label }),
  fixed('navigate', { to: label }),
  /** `switch` goes to the task's newest other tab, or to the one whose path is `expect.path`. */
  fixed('tabs', { action: z.enum(['open', 'switch', 'close']), url: label.optional() }),
  fixed('wait', { text: label.optional(), seconds: z.number().min(0).max(60).optional() }),
  /** `target` is the field that the user is asked to fill in. */
  fixed('hand_over', { need: label, target: placeSchema.optional() }),
  fixed('read', { ...readingSchema.shape, saveAs: variableSchema }),
  /** Saves the table or list that `target` is, or is in, as the file `name`. `next` is its "next page" or "load more". */
  fixed('collect', { name: label, target: sourceSchema, next: placeSchema.optional() }),
  /** What the routine ends with, or a batch's row has as its detail. Several give a line each. */
  fixed('answer', { text: text.min(1) }),
] as const;
export type FixedStep = z.infer<(typeof fixedSteps)[number]>;

const not = z.boolean().optional();
const conditionSchema = z.union([
  z.strictObject({ text: label, not }),
  z.strictObject({ target: placeSchema, not }),
  z.strictObject({ input: variableSchema, equals: text, not }),
]);
export type Condition = z.infer<typeof conditionSchema>;

export const listSchema = placeSchema.omit({ near: true }).partial({ name: true });
export type List = z.infer<typeof listSchema>;

export type RoutineStep =
  | FixedStep
  | { type: 'if'; condition: Condition; steps: RoutineStep[]; otherwise?: RoutineStep[] }
  | { type: 'repeat'; max: number; until?: Condition; steps: RoutineStep[] }
  | { type: 'each_row'; list: List; steps: RoutineStep[] }
  | { type: 'each_csv_row'; steps: RoutineStep[] }
  | { type: 'route'; question: string; branches: Record<string, RoutineStep[]> }
  | { type: 'agent'; goal: string; maxSteps: number; saveAs?: string }
  | { type: 'review'; criteria: string; result?: string; maxRounds: number; steps: RoutineStep[] };

const steps: z.ZodType<RoutineStep[]> = z.lazy(() => z.array(stepSchema));

const stepSchema = z.discriminatedUnion('type', [
  ...fixedSteps,
  z.strictObject({ type: z.literal('if'), condition: conditionSchema, steps, otherwise: steps.optional() }),
  z.strictObject({
    type: z.literal('repeat'),
    max: z.int().min(1).max(MAX_ROUNDS),
    until: conditionSchema.optional(),
    steps,
  }),
  z.strictObject({ type: z.literal('each_row'), list: listSchema, steps }),
  z.strictObject({ type: z.literal('each_csv_row'), steps }),
  z.strictObject({ type: z.literal('route'), question: label, branches: z.record(label, steps) }),
  z.strictObject({
    type: z.literal('agent'),
    goal: text,
    maxSteps: z.int().min(1).max(100),
    saveAs: variableSchema.optional(),
  }),
  z.strictObject({
    type: z.literal('review'),
    criteria: label,
    result: text.optional(),
    maxRounds: z.int().min(1).max(10),
    steps,
  }),
]);

/** Any text in a step may hold `${name}` for an input or a result. `$${` is a literal `${`. */
export const routineSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(ROUTINE_VERSION, 'routineTooNew'),
  /** What follows the slash in the task box. */
  name: z
    .string()
    .normalize()
    .regex(/^[\p{L}\p{N}_-][\p{L}\p{M}\p{N}_-]{0,59}$/u, 'badRoutineName'),
  description: z.string().max(2000).optional(),
  url: z.url({ protocol: /^https?$/ }),
  inputs: z
    .array(z.strictObject({ name: variableSchema, default: text.optional() }))
    .max(100)
    .default([]),
  steps,
});
export type Routine = z.infer<typeof routineSchema>;
export type Input = Routine['inputs'][number];

export const scheduleSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('once'), at: z.number() }),
  z.object({ kind: z.literal('every'), minutes: z.int().min(5).max(525_600) }),
  /** Local time, on these days of the week, where 0 is Sunday. */
  z.object({
    kind: z.literal('weekly'),
    time: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/),
    days: z.array(z.int().min(0).max(6)).min(1),
  }),
]);
export type Schedule = z.infer<typeof scheduleSchema>;

export const SHORTCUT_SLOTS = 3;

export const valuesSchema = z.record(z.string(), text);

export const MAX_RECENT_RUNS = 10;

const recentRunSchema = z.object({
  at: z.number(),
  /** Absent if it could not start, and of a watch's check that left nothing to look at. */
  conversation: z.string().optional(),
  /** Absent while it runs. */
  outcome: z.enum(['done', 'failed', 'stopped']).optional(),
  /** Its answer, or why it has none. */
  message: userTextSchema.optional(),
  /** Nobody was there when it started. */
  isScheduled: z.boolean().optional(),
});
export type RecentRun = z.infer<typeof recentRunSchema>;

/** How a routine starts by itself is the user's own setting, and no part of its file. */
export const savedRoutineSchema = z.object({
  routine: routineSchema,
  slot: z.int().min(1).max(SHORTCUT_SLOTS).optional(),
  schedule: scheduleSchema.optional(),
  nextAt: z.number().optional(),
  /** For the runs that its schedule or its shortcut starts. */
  inputs: valuesSchema.optional(),
  watch: watchSchema.optional(),
  /** The latest first. */
  runs: z.array(recentRunSchema).max(MAX_RECENT_RUNS).optional(),
  /** Its latest scheduled or shortcut run, or why that could not start. */
  last: z.object({ at: z.number(), conversation: z.string().optional(), error: userTextSchema.optional() }).optional(),
});
export type SavedRoutine = z.infer<typeof savedRoutineSchema>;

export const sameName = (one: string, other: string): boolean =>
  one.normalize().toLowerCase() === other.normalize().toLowerCase();

/** The lists of steps inside a step. The first of an `if`, and a loop's, have no name. */
export function branchesOf(step: RoutineStep): [name: string, steps: RoutineStep[]][] {
  if (step.type === 'route') return Object.entries(step.branches);
  if (step.type === 'if' && step.otherwise) return Object.entries({ '': step.steps, otherwise: step.otherwise });
  return 'steps' in step ? [['', step.steps]] : [];
}
