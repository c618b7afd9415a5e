// A routine as a sequence of calls. It is pure: fed the same results, it asks for the same calls, and so the journal
// alone says how far a run has come.

import { inEnglish, joined, msg, sentences, UserFailure } from '../i18n/messages';
import { detailsOf } from '../journal/outcomes';
import { fold } from '../lib/search';
import { parseJson } from '../lib/text';
import { z } from '../lib/zod';
import type { EventOf } from '../protocol/events';
import type { Condition, FixedStep, Routine, RoutineStep } from '../protocol/routines';
import type { UserText } from '../protocol/user-text';
import { type BatchRun, runRows } from './batches/run-rows';
import { withVariables } from './binding';
import {
  type Instructions,
  type Report,
  StepFailure,
  type StepInstruction,
  type ToolInstruction,
} from './instructions';
import { hasOwnLogin } from './logins';
import { opening, Performer } from './performer';
import { fillIn, type Values } from './steps';

/** Between two calls nothing else can run, not even Stop. */
const MAX_STEPS_WITHOUT_A_CALL = 50_000;
const MAX_ANSWER_LENGTH = 200_000;
/** How release 0.1.0 stored a review that passed. */
const PASSED = 'Passed.';

export type Manner = Pick<EventOf<'routine_started'>, 'inPlace' | 'isScheduled'>;

export class Interpreter {
  /** The steps that now stand for a step of the routine. */
  readonly repairs = new Map<RoutineStep, FixedStep[]>();
  /** The inputs, and what steps have saved. */
  values: Record<string, string>;
  /** The page on which the rows of `each_csv_row` begin. */
  rowsPage: string | undefined;
  private readonly performer: Performer;
  private stepsWithoutCall = 0;
  private answers = '';
  private readings = new Map<string, string>();
  private lastResult: UserText = '';

  constructor(
    private readonly routine: Routine,
    inputs: Values,
    private readonly batch?: BatchRun,
    private readonly manner: Manner = {},
  ) {
    this.values = { ...inputs };
    this.performer = new Performer({ hasOwnLogin: hasOwnLogin(routine.steps), canHandOver: !manner.isScheduled });
  }

  /** Returns the answer. Throws a `Failure` that names the step at which the routine stopped. */
  *run(): Instructions<UserText> {
    const { batch, routine } = this;
    const loopAt = routine.steps.findIndex(({ type }) => type === 'each_csv_row');
    if (!batch) yield* this.fromStart();
    else if (loopAt < 0) yield* this.rows(batch, () => this.fromStart());
    else yield* this.aroundRows(batch, loopAt);
    return this.result() || msg('routineDone', routine.name);
  }

  /** Without an `answer` step, that is the last agent step's answer or else what was read. */
  private result(): UserText {
    if (this.answers && this.batch && this.lastResult) return joined([this.lastResult, this.answers], '\n');
    return this.answers || this.lastResult || [...this.readings].map(([name, text]) => `${name}: ${text}`).join('\n');
  }

  /** The answer holds words of a page's or the user's, and no model's Markdown. */
  get isAnswerPlain(): boolean {
    return Boolean(this.answers) || !this.lastResult;
  }

  private *open(url = fillIn({ to: this.routine.url }, this.values).to): Instructions {
    yield* this.perform(opening(url));
  }

  private *fromStart(): Instructions {
    if (!this.manner.inPlace) yield* this.open();
    yield* this.steps(this.routine.steps, '');
  }

  /** However many parts a batch has, the first does the steps before its rows and the last those after them. */
  private *aroundRows(batch: BatchRun, loopAt: number): Instructions {
    const { performer } = this;
    const { steps } = this.routine;
    if (!batch.opened) {
      yield* this.open();
      yield* this.steps(steps.slice(0, loopAt), '');
    }
    this.rowsPage = batch.opened?.url ?? performer.page;
    const wayToRows = batch.opened ? [opening(batch.opened.url)] : performer.wayBack;
    const loop = steps[loopAt];
    const inner = loop && 'steps' in loop ? loop.steps : [];
    let loadsBefore = performer.loads;
    yield* this.rows(batch, (followsTrouble) => {
      // A row that broke off leaves its values in the form, or an error page. Loading may undo the steps before the rows.
      const startsAfresh = followsTrouble && (loopAt === 0 || performer.loads > loadsBefore);
      loadsBefore = performer.loads;
      performer.wayBack = wayToRows;
      return this.innerRow(inner, `${loopAt + 1}.`, startsAfresh);
    });
    if (!batch.later) yield* this.steps(steps.slice(loopAt + 1), '', loopAt + 1);
  }

  private *innerRow(steps: RoutineStep[], prefix: string, startsAfresh: boolean): Instructions {
    if (startsAfresh) yield* this.open(this.rowsPage);
    yield* this.steps(steps, prefix);
  }

  private *rows(batch: BatchRun, doSteps: (followsTrouble: boolean) => Instructions): Instructions {
    const { values, answers } = this;
    const summary = yield* runRows(batch, this.routine.name, (row, followsTrouble) =>
      this.row({ ...values, ...row }, doSteps(followsTrouble)),
    );
    [this.values, this.answers, this.lastResult] = [values, answers, summary];
  }

  /** Returns the row's detail. */
  private *row(values: Values, steps: Instructions): Instructions<string> {
    [this.values, this.answers, this.lastResult, this.readings] = [{ ...values }, '', '', new Map()];
    this.stepsWithoutCall = 0;
    yield* steps;
    return this.answers || inEnglish(this.result());
  }

  private *steps(steps: RoutineStep[], prefix: string, skipped = 0): Instructions {
    this.stepsWithoutCall += steps.length + 1;
    if (this.stepsWithoutCall > MAX_STEPS_WITHOUT_A_CALL) {
      throw new StepFailure(msg('loopsIdly', prefix.split('.')[0] ?? '', MAX_STEPS_WITHOUT_A_CALL));
    }
    for (const [index, step] of steps.entries()) yield* this.step(step, `${prefix}${skipped + index + 1}`);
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
        return yield* this.eachRow(step, number);
      case 'each_csv_row':
        throw new UserFailure(msg('needsCsv', this.routine.name));
      case 'answer':
        return this.answer(step.text, number);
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

  private answer(text: string, number: string): void {
    this.answers += `${this.answers && '\n'}${text}`;
    if (this.answers.length > MAX_ANSWER_LENGTH)
      throw new StepFailure(msg('stepAnswerTooLong', number, MAX_ANSWER_LENGTH));
  }

  private *repairable(written: FixedStep, number: string): Instructions {
    const standIns = this.repairs.get(written) ?? [written];
    const repaired: FixedStep[] = [];
    for (const each of standIns) {
      const { repair } = yield* this.perform({ number, step: fillIn(each, this.values) });
      repaired.push(...(repair?.length ? withVariables(repair, this.values) : [each]));
    }
    if (repaired.some((each) => !standIns.includes(each))) this.repairs.set(written, repaired);
  }

  private *perform(call: StepInstruction | ToolInstruction): Instructions<Report> {
    this.stepsWithoutCall = 0;
    const report = yield* this.performer.perform(call);
    for (const { name, text } of detailsOf(report.details, 'reading')) {
      this.values[name] = text;
      this.readings.set(name, text);
    }
    return report;
  }

  /** Makes a call for the value that it finds. Release 0.1.0 stored that as the result's text, which `ofText` reads. */
  private *ask<Value>(
    schema: z.ZodType<Value>,
    number: string,
    tool: string,
    args: object,
    ofText = (text: string): unknown => text,
  ): Instructions<Value> {
    const { details, text } = yield* this.perform({ number, tool, args });
    return schema.parse(details ? detailsOf(details, 'value')[0]?.value : ofText(text));
  }

  private *holds({ not = false, ...condition }: Condition, number: string): Instructions<boolean> {
    if ('input' in condition) return (fold(this.values[condition.input] ?? '') === fold(condition.equals)) !== not;
    return (yield* this.ask(z.boolean(), number, 'check', condition, (text) => text === 'yes')) !== not;
  }

  private *repeat({ max, until, steps }: Extract<RoutineStep, { type: 'repeat' }>, number: string): Instructions {
    for (let round = 0; !until || !(yield* this.holds(until, number)); round++) {
      if (round === max && until) throw new StepFailure(msg('neverHeld', number, max));
      if (round === max) return;
      yield* this.steps(steps, `${number}.`);
    }
  }

  private *eachRow({ list, steps }: Extract<RoutineStep, { type: 'each_row' }>, number: string): Instructions {
    const outer = this.values.row;
    for (const row of yield* this.ask(z.array(z.string()), number, 'list_rows', list, parseJson)) {
      this.values.row = row;
      yield* this.steps(steps, `${number}.`);
    }
    if (outer !== undefined) this.values.row = outer;
  }

  private *agent({ goal, maxSteps, saveAs }: Extract<RoutineStep, { type: 'agent' }>, number: string): Instructions {
    const { feedback } = this.values;
    // An input may have that name too.
    const objection =
      feedback && this.lastResult
        ? `\nAn earlier attempt (${inEnglish(this.lastResult)}) was sent back: ${feedback}`
        : '';
    const answer = yield* this.ask(z.string(), number, 'agent_step', { goal: goal + objection, maxSteps });
    this.lastResult = answer;
    if (saveAs) this.values[saveAs] = answer;
  }

  private *review(written: Extract<RoutineStep, { type: 'review' }>, number: string): Instructions {
    for (let round = 0; round < written.maxRounds; round++) {
      yield* this.steps(written.steps, `${number}.`);
      const { criteria, result = inEnglish(this.lastResult) } = fillIn(written, this.values);
      const verdict = yield* this.ask(
        z.union([z.literal(true), z.string()]),
        number,
        'review',
        { criteria, result },
        (text) => text === PASSED || text,
      );
      this.values.feedback = verdict === true ? '' : verdict;
      if (verdict === true) return;
    }
    throw new StepFailure(sentences(msg('reviewFailed', number, written.maxRounds), this.values.feedback));
  }
}
