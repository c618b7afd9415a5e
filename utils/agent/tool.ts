import { UserFailure } from '../i18n/messages';
import { Failure } from '../lib/failure';
import type { z } from '../lib/zod';
import type { BlobRef } from '../protocol/blobs';
import type { Card, Closing } from '../protocol/cards';
import type { Ending } from '../protocol/events';
import type { Intent } from '../protocol/intent';

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  parameters: z.ZodType<Args>;
  /** Finds out what the call would do, without doing any of it. */
  plan(args: Args): Plan | Promise<Plan>;
}

export interface Plan {
  intent: Intent;
  /** Points the target out on the page while a card waits. */
  highlight?(on: boolean): Promise<void>;
  /** Has its effect once the gate has cleared the intent. A thrown `Failure` becomes the call's result. */
  run(step: RunningCall): Outcome | Promise<Outcome>;
}

/** A running call's way back to the gate and the user. */
export interface RunningCall {
  call: string;
  signal: AbortSignal;
  /** The user approved this plan as destructive, which covers the request and the confirm that it causes. */
  approved: boolean;
  /** Takes a further plan through the gate and runs it. Throws `Denied`; plans again on `StalePlan`. */
  perform(plan: () => Plan | Promise<Plan>): Promise<Outcome>;
  ask(card: Card): Promise<Closing>;
}

export interface Outcome {
  text: string;
  /** The action did not do what was asked, though it has something to report. */
  failed?: boolean;
  /** The page that `text` was read from; it marks the text as untrusted. */
  url?: string;
  navigated?: boolean;
  reloaded?: boolean;
  images?: BlobRef[];
  files?: BlobRef[];
  /** A working note, which outlasts compaction. */
  note?: string;
  ending?: Ending;
}

/** The user or a rule said no. */
export class Denied extends UserFailure {}

/** The page changed between planning and acting, and nothing was done. The call is planned and gated again. */
export class StalePlan extends Failure {}
