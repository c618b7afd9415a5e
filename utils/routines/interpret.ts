// A routine as a sequence of calls. It is pure: fed the same results, it asks for the same calls, and so the journal
// alone says how far a run has come.

import { inEnglish, msg, sentences, UserFailure } from '../i18n/messages';
import { problemOf } from '../i18n/results';
import { detailsOf } from '../journal/outcomes';
import { fold } from '../lib/search';
import { z } from '../lib/zod';
import type { CallStatus, EventOf } from '../protocol/events';
import type { Condition, FixedStep, Routine, RoutineStep } from '../protocol/routines';
import type { UserText } from '../protocol/user-text';
import type { RowOutcome } from './batch-results';
import { describeBatch } from './batch-results';
import { describeStep } from './describe';
import { withVariables } from './inputs';
import { matchesPath } from './places';
import { fillIn, type Values } from './steps';

const MAX_FAILED_ROWS_IN_A_ROW = 3;
const SECONDS_FOR_EXPECTED_TEXT = 5;

/** A fixed step, whose targets have yet to be found, or a call that is ready. */
export type Instruction = { number: string; row?: number } & ({ step: FixedStep } | { tool: string; args: object });

export interface Report extends Pick<EventOf<'call_result'>, 'status' | 'details' | 'text' | 'url'> {
  /** What the agent did instead, when the step's target was not there. */
  repair?: FixedStep[];
}

type Instructions<Result = void> = Generator<Instruction, Result, Report>;

class StepFailure extends UserFailure {
  constructor(
    message: UserText,
    readonly status: CallStatus = 'failed',
  ) {
    super(message);
  }
}

export class Interpreter {
  /** The steps that now stand for a step of the routine. */
  readonly repairs = new Map<RoutineStep, FixedStep[]>();
  /** Of a batch's rows so far. */
  readonly outcomes: RowOutcome[] = [];
  private values: Record<string, string>;
  private row: number | undefined;
  private lastResult: UserText = '';

  constructor(
    private readonly routine: Routine,
    inputs: Values,
    private readonly rows?: Values[],
  ) {
    this.values = { ...inputs };
  }

  /** Returns the answer. Throws a `Failure` that names the step at which the routine stopped. */
  *run(): Instructions<UserText> {
    const { name, steps } = this.routine;
    const isWholeBatch = this.rows && !steps.some(({ type }) => type === 'each_csv_row');
    if (isWholeBatch) {
      yield* this.batch(() => this.fromStart());
    } else {
      yield* this.fromStart();
    }
    return this.lastResult || msg('routineDone', name);
  }

  private *fromStart(): Instructions {
    yield* this.fixed(fillIn({ type: 'navigate', to: this.routine.url }, this.values), '0');
    yield* this.steps(this.routine.steps, '');
  }

  private *steps(steps: RoutineStep[], prefix: string): Instructions {
    for (const [index, step] of steps.entries()) yield* this.step(step, `${prefix}${index + 1}`);
  }

  private *step(written: RoutineStep, number: string): Instructions {
    const step = fillIn(written, this.values);
    const inner = (steps: RoutineStep[], branch = '') => this.steps(steps, `${number}.${branch}`);
    switch (step.type) {
      case 'if':
        if (yield* this.holds(step.condition, number)) return yield* inner(step.steps);
        return yield* inner(step.otherwise ?? [], 'otherwise.');
      case 'repeat':
        return yield* this.repeat(step, number);
      case 'each_row':
        for (const row of yield* this.ask(z.array(z.string()), number, 'list_rows', step.list)) {
          this.values.row = row;
          yield* inner(step.steps);
        }
        return;
      case 'each_csv_row':
        return yield* this.batch(() => inner(step.steps));
      case 'route': {
        const choice = yield* this.ask(z.string(), number, 'choose', {
          question: step.question,
          branches: Object.keys(step.branches),
        });
        return yield* inner(step.branches[choice] ?? [], `${choice}.`);
      }
      case 'agent':
        return yield* this.agent(step, number);
      case 'review':
        return yield* this.review(written as typeof step, number);
      default:
        return yield* this.repairable(written as FixedStep, number);
    }
  }

  private *repairable(written: FixedStep, number: string): Instructions {
    const standIns = this.repairs.get(written) ?? [written];
    const repaired: FixedStep[] = [];
    for (const each of standIns) {
      const repair = yield* this.fixed(fillIn(each, this.values), number);
      repaired.push(...(repair?.length ? withVariables(repair, this.values) : [each]));
    }
    if (repaired.some((each) => !standIns.includes(each))) this.repairs.set(written, repaired);
  }

  private *fixed(step: FixedStep, number: string): Instructions<FixedStep[] | undefined> {
    const report = yield { number, row: this.row, step };
    const { status, url, repair } = report;
    const what = describeStep(step);
    // There may be less to scroll than there was, which the next step will find out.
    if (status === 'failed' && step.type === 'scroll') return undefined;
    if (status !== 'ok') throw new StepFailure(sentences(msg('stepFailed', number, what), problemOf(report)), status);
    const { path, text: expected } = step.expect ?? {};
    if (path && url && !matchesPath(url, path)) throw new StepFailure(msg('stepStrayed', number, what, url, path));
    if (!expected || repair) return repair;
    const check = yield {
      number,
      row: this.row,
      tool: 'wait',
      args: { text: expected, seconds: SECONDS_FOR_EXPECTED_TEXT },
    };
    if (check.status !== 'ok') throw new StepFailure(msg('stepNoText', number, what, expected));
    return undefined;
  }

  private *call(number: string, tool: string, args: object): Instructions<Report> {
    const report = yield { number, row: this.row, tool, args };
    if (report.status === 'ok') return report;
    throw new StepFailure(sentences(msg('callFailed', number), problemOf(report)), report.status);
  }

  /** Makes a call for the value that it finds. */
  private *ask<Value>(schema: z.ZodType<Value>, number: string, tool: string, args: object): Instructions<Value> {
    const { details } = yield* this.call(number, tool, args);
    if (!details) throw new UserFailure(msg('routineCannotResume'));
    return schema.parse(detailsOf(details, 'value')[0]?.value);
  }

  private *holds({ not = false, ...condition }: Condition, number: string): Instructions<boolean> {
    if ('input' in condition) return (fold(this.values[condition.input] ?? '') === fold(condition.equals)) !== not;
    return (yield* this.ask(z.boolean(), number, 'check', condition)) !== not;
  }

  private *repeat({ max, until, steps }: Extract<RoutineStep, { type: 'repeat' }>, number: string): Instructions {
    for (let round = 0; !until || !(yield* this.holds(until, number)); round++) {
      if (round === max && until) throw new StepFailure(msg('neverHeld', number, max));
      if (round === max) return;
      yield* this.steps(steps, `${number}.`);
    }
  }

  private *agent({ goal, maxSteps, saveAs }: Extract<RoutineStep, { type: 'agent' }>, number: string): Instructions {
    const { feedback } = this.values;
    const objection = feedback ? `\nAn earlier attempt (${inEnglish(this.lastResult)}) was sent back: ${feedback}` : '';
    const answer = yield* this.ask(z.string(), number, 'agent_step', { goal: goal + objection, maxSteps });
    this.lastResult = answer;
    if (saveAs) this.values[saveAs] = answer;
  }

  private *review(written: Extract<RoutineStep, { type: 'review' }>, number: string): Instructions {
    for (let round = 0; round < written.maxRounds; round++) {
      yield* this.steps(written.steps, `${number}.`);
      const { criteria, result = inEnglish(this.lastResult) } = fillIn(written, this.values);
      const verdict = yield* this.ask(z.union([z.literal(true), z.string()]), number, 'review', { criteria, result });
      this.values.feedback = verdict === true ? '' : verdict;
      if (verdict === true) return;
    }
    throw new StepFailure(sentences(msg('reviewFailed', number, written.maxRounds), this.values.feedback));
  }

  /** A row that fails is never tried again, since part of it may have been sent. */
  private *batch(doRow: () => Instructions): Instructions {
    const { rows = [], values, outcomes } = this;
    for (const row of rows) {
      this.values = { ...values, ...row };
      this.row = outcomes.length + 1;
      const { status, detail } = yield* this.attempt(doRow);
      outcomes.push({ status, detail });
      yield* this.call('batch', 'row_done', { row: this.row, of: rows.length, status, detail });
      const latest = outcomes.slice(-MAX_FAILED_ROWS_IN_A_ROW);
      const keepsFailing = latest.filter((each) => each.status === 'failed').length === MAX_FAILED_ROWS_IN_A_ROW;
      if (status === 'denied' || keepsFailing) break;
    }
    [this.values, this.row] = [values, undefined];
    yield* this.call('batch', 'save_results', {});
    this.lastResult = describeBatch(this.routine.name, rows.length, outcomes);
    if (outcomes.filter(({ status }) => status === 'done').length < rows.length) throw new UserFailure(this.lastResult);
  }

  private *attempt(doRow: () => Instructions): Instructions<RowOutcome> {
    this.lastResult = '';
    try {
      yield* doRow();
      return { status: 'done', detail: inEnglish(this.lastResult) };
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      const status = error.status === 'denied' || error.status === 'unknown' ? error.status : 'failed';
      return { status, detail: error.message };
    }
  }
}
