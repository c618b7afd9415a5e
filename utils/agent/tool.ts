import { UserFailure } from '../i18n/messages';
import type { CallRecord } from '../journal/call-records';
import { Failure } from '../lib/failure';
import { isRecord } from '../lib/text';
import { z } from '../lib/zod';
import type { Card, Closing } from '../protocol/cards';
import type { Detail } from '../protocol/details';
import type { Call, JournalEntry } from '../protocol/events';
import type { Intent } from '../protocol/intent';
import type { FixedStep } from '../protocol/routines';
import type { UserText } from '../protocol/user-text';

/** A delegate researches for the operator. An assistant does one step of a routine. */
export type Role = 'operator' | 'researcher' | 'delegate' | 'assistant';

export const EVERY_ROLE: Role[] = ['operator', 'researcher', 'delegate', 'assistant'];
export const ACTING_ROLES: Role[] = ['operator', 'assistant'];

/** A tool says here all that others need to know of it. No code asks for its name to learn what it does. */
export interface Tool<Args = unknown, Context = void> {
  name: string;
  description: string;
  parameters: z.ZodType<Args>;
  /** Unknown arguments are dropped. This names the fault if the call would be another without one of them. */
  faultIn?(given: Record<string, unknown>): string | undefined;
  /** The agents that have it. */
  roles: Role[];
  /** Only a model that sees images has it. */
  needsVision?: boolean;
  /** A model with a small window is not told of it. */
  isOptional?: boolean;
  /** It never changes a page, a tab or a file. Outside clients are told so; the gate relies on no such word. */
  onlyReads?: boolean;
  /** Its text comes from pages, though its result names none. */
  isUntrusted?: boolean;
  /** Its result is a view of the page, so compaction need not take another. */
  showsPage?: boolean;
  /** It rests on nothing in the page, so a call may follow one of its own that navigated. */
  chains?: boolean;
  /** Its line in the timeline, until the gate has facts. The arguments are as the model wrote them, turned to text. */
  label(args: Partial<Record<string, string>>): UserText;
  /** The steps that repeat a call in a routine. Without any answer, the user is told that the call was left out. */
  routineSteps?(args: Args, record: CallRecord): FixedStep[] | undefined;
  /** `routineSteps` is also asked about a failed call, since what it did before failing stays on the page. */
  recordsFailures?: boolean;
  /** Finds out what the call would do, without doing any of it. */
  plan(args: Args, context: Context): Plan | Promise<Plan>;
}

/** What the gate judges. */
export interface Effect {
  intent: Intent;
  /** Points the target out on the page while a card waits. */
  highlight?(on: boolean): Promise<void>;
  /** After a crash it is never done again, as a read is, or a `fill` that waited at the card for its submit. */
  once?: boolean;
}

export interface Plan extends Effect {
  /** Has its effect once the gate has cleared the intent. A thrown `Failure` becomes the call's result. */
  run(call: RunningCall): Outcome | Promise<Outcome>;
}

/** A running call's way back to the gate, the user and its result. */
export interface RunningCall {
  id: string;
  signal: AbortSignal;
  /** The user approved the plan as destructive, which covers the request and the confirm that it causes. */
  approved: boolean;
  /** What has come of the call so far. It reaches the result however the call ends. */
  details: Detail[];
  /** Takes a further effect through the gate. Throws `Denied`, or resolves with what `approved` means for it. */
  authorize(effect: Effect): Promise<boolean>;
  ask(card: Card): Promise<Closing>;
}

export type CallResult = Omit<Extract<JournalEntry, { type: 'call_result' }>, 'type' | 'call'>;

export interface Outcome extends Omit<CallResult, 'status' | 'details' | 'text'> {
  /** What was read. The model gets it after the details, and as untrusted if there is a `url`. */
  text?: string;
  /** It did not do what was asked, for a reason that `text` gives. */
  failed?: boolean;
}

export const toolOf = <Known extends { name: string }>(call: Pick<Call, 'name'>, tools: Known[]): Known | undefined =>
  tools.find(({ name }) => name === call.name);

/** The `plan` of a tool whose intent is to read, whatever its arguments. */
export function planRead<Args, Context>(
  run: (args: Args, context: Context, call: RunningCall) => Outcome | Promise<Outcome>,
): Tool<Args, Context>['plan'] {
  return (args, context) => ({ intent: { kind: 'read' }, run: (call) => run(args, context, call) });
}

export function withContext<Context>(tools: Tool<unknown, Context>[], context: Context): Tool[] {
  return tools.map((tool) => ({ ...tool, plan: (args) => tool.plan(args, context) }));
}

export function parseArguments<Args>(
  { name, parameters, faultIn }: Pick<Tool<Args>, 'name' | 'parameters' | 'faultIn'>,
  json: string,
): Args {
  const given = readJson(json);
  const parsed = parameters.safeParse(given);
  const fault = parsed.success ? isRecord(given) && faultIn?.(given) : z.prettifyError(parsed.error);
  if (parsed.success && !fault) return parsed.data;
  throw new Failure(`Wrong arguments for ${name}. Correct them and call it again.\n${fault}`);
}

function readJson(json: string): unknown {
  try {
    // Models write null for an optional argument that they leave out.
    return JSON.parse(json.trim() || '{}', (_key, value: unknown) => value ?? undefined);
  } catch {
    throw new Failure('The arguments are not valid JSON. Send one JSON object.');
  }
}

/** The user or a rule said no. */
export class Denied extends UserFailure {}
