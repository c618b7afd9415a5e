// What passes between a routine's interpreter, which knows no page and no journal, and its replay.
import { UserFailure } from '../i18n/messages';
import type { RowOutcome } from '../protocol/batches';
import type { EventOf } from '../protocol/events';
import type { FixedStep } from '../protocol/routines';
import type { UserText } from '../protocol/user-text';

/** The number of the calls that keep a batch's books. They need no page. */
export const BOOKKEEPING = 'batch';

/** The number of the calls that open a page, or wait for its login. */
export const OPENING = '0';

/** A fixed step whose targets have yet to be found. */
export type StepInstruction = { number: string; step: FixedStep };
/** A call that is ready. */
export type ToolInstruction = { number: string; tool: string; args: object };
/** The end of a row, as its steps saw it. */
type RowEnd = { number: string; claimed: RowOutcome; of: number };

export type Instruction = (StepInstruction | ToolInstruction | RowEnd) & { row?: number };

type Denier = 'user' | 'rule';

export interface Report extends Pick<EventOf<'call_result'>, 'status' | 'details' | 'text' | 'url' | 'navigated'> {
  /** Why it did not go through, if it did not. */
  problem?: UserText;
  deniedBy?: Denier;
  /** It has left something behind, or may have. */
  hasEffect?: boolean;
  /** The server answered a write by asking for a login. */
  isTurnedAway?: boolean;
  /** For the end of a row: what its calls show to be true. */
  outcome?: RowOutcome;
  /** What the agent did instead, when the step's target was not there. */
  repair?: FixedStep[];
}

export type Instructions<Result = void> = Generator<Instruction, Result, Report>;

/** Ends a routine, or one row of a batch. */
export class StepFailure extends UserFailure {
  constructor(
    message: UserText,
    readonly deniedBy?: Denier,
  ) {
    super(message);
  }
}
