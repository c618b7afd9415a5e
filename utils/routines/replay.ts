// Turns a routine's instructions into calls on today's page, and feeds it their results from the journal.

import type { Journal } from '../agent/journal';
import { inEnglish, msg, UserFailure } from '../i18n/messages';
import { type CallRecord, callRecords } from '../journal/call-records';
import { newCallId } from '../journal/calls';
import { isRestart } from '../journal/cards';
import { detailsOf, finalStatusOf, writesOf } from '../journal/outcomes';
import { currentRun, eventsOf } from '../journal/runs';
import { sleep } from '../lib/waiting';
import { type EventOf, type JournalEvent, MAIN_AGENT } from '../protocol/events';
import type { Routine } from '../protocol/routines';
import type { UserText } from '../protocol/user-text';
import { effectOf, isAnsweredByLogin, judgeRow, recordsByRow } from './batches/row-outcomes';
import type { BatchRun } from './batches/run-rows';
import { assistantOf, type RoutineContext } from './context';
import { BOOKKEEPING, type Instruction, OPENING, type Report, StepFailure } from './instructions';
import { Interpreter, type Manner } from './interpret';
import { hasOwnLogin } from './logins';
import { isDeniedByUser, problemFor } from './problems';
import { type RecordedTool, record } from './record';
import { type Proposal, resolve } from './resolve';
import { type Values, withReplacements } from './steps';

/** Beyond what an action waits itself. Going on would leave the page, and the answer would never be seen. */
const SLOW_ANSWER_PATIENCE_MS = 45_000;
const LOOK_INTERVAL_MS = 200;
/** It is no step of the routine. */
const PAUSE: Instruction = { number: 'pause', tool: 'pause', args: {} };

const isOwnReply = (event: JournalEvent): event is EventOf<'reply'> =>
  event.type === 'reply' && event.agent === MAIN_AGENT;

export class Replay {
  private readonly interpreter: Interpreter;
  private readonly instructions: ReturnType<Interpreter['run']>;
  private next: IteratorResult<Instruction, UserText>;
  /** The journal has been read up to here. */
  private read = 0;
  /** The user's first message, and those since they last told the routine to go on. */
  private messages = 0;
  private pauseCard: string | undefined;

  constructor(
    private readonly routine: Routine,
    inputs: Values,
    private readonly batch: BatchRun | undefined,
    private readonly tools: RecordedTool[],
    manner: Manner,
  ) {
    this.interpreter = new Interpreter(routine, inputs, batch, manner);
    this.instructions = this.interpreter.run();
    this.next = this.instructions.next();
  }

  /** Appends the next call. Throws a `Failure` that names the step, if the routine cannot go on. */
  async propose(journal: Journal, context: RoutineContext, signal: AbortSignal): Promise<void> {
    await this.awaitSlowAnswers(journal, context, signal);
    const [seen, started] = [journal.events.length, Date.now()];
    this.catchUp(journal);
    const instruction = this.instruction();
    const checkTab = () => {
      if (!this.next.done && instruction.number !== BOOKKEEPING && context.hasLostTab())
        throw new UserFailure(msg('routineLostTab'));
    };
    checkTab();
    const { tool, args, outcome } = await this.proposalFor(instruction, journal, context, signal);
    checkTab();
    const call = { id: newCallId(), name: tool, arguments: JSON.stringify(args) };
    const place = { step: instruction.number, row: instruction.row, ...(outcome && { outcome }) };
    await journal.append({
      type: 'reply',
      chosenBy: 'routine',
      text: '',
      calls: [call],
      ms: Date.now() - started,
      seen,
      ...place,
    });
  }

  private instruction(): Instruction {
    const { done, value } = this.next;
    if (done) return { number: 'end', tool: 'finish', args: { answer: inEnglish(value) } };
    return this.messages > 1 && value.number !== BOOKKEEPING ? PAUSE : value;
  }

  private async proposalFor(
    instruction: Instruction,
    { events }: Journal,
    context: RoutineContext,
    signal: AbortSignal,
  ): Promise<Proposal> {
    if ('tool' in instruction) return instruction;
    if ('step' in instruction) return resolve(instruction.step, hasOwnLogin(this.routine.steps), context, signal);
    const { row = 0, of, claimed } = instruction;
    await context.settle();
    const before = events.findLastIndex((event) => isOwnReply(event) && event.row === row - 1);
    const outcome = judgeRow(recordsByRow(events.slice(before + 1)).get(row) ?? [], claimed);
    return {
      tool: 'row_done',
      args: { row: row + (this.batch?.earlier?.rows ?? 0), of, status: outcome.status },
      outcome,
    };
  }

  private async awaitSlowAnswers({ events }: Journal, context: RoutineContext, signal: AbortSignal): Promise<void> {
    const from = events.findLastIndex(isOwnReply);
    while (from >= 0 && !context.hasLostTab()) {
      const [latest] = callRecords(events.slice(from));
      const isAwaited =
        latest && writesOf(latest).some(({ outcome, status, error }) => outcome === 'unknown' && !status && !error);
      if (!isAwaited || Date.now() > (latest.result?.at ?? 0) + SLOW_ANSWER_PATIENCE_MS) return;
      await sleep(LOOK_INTERVAL_MS);
      signal.throwIfAborted();
    }
  }

  /**
   * Feeds the interpreter the results that it has not had yet. Each is judged by what was known when the next call was
   * chosen, so that reading the journal again leads the same way.
   */
  catchUp({ events, original }: Pick<Journal, 'events' | 'original'>): void {
    const unread = this.read === 0 ? currentRun(events) : events.slice(this.read);
    const replies = unread.filter(isOwnReply);
    const first = unread[0]?.seq ?? 0;
    for (const [index, reply] of replies.entries()) {
      const following = replies[index + 1];
      const turn = unread.slice(reply.seq - first, following && following.seen - first);
      this.takeTurn(turn, original);
    }
    for (const event of unread) this.noteMessage(event);
    this.read = events.length;
  }

  private noteMessage(event: JournalEvent): void {
    if (event.type === 'user_message') this.messages++;
    if (event.type === 'card_closed' && event.id === this.pauseCard) this.messages = 1;
    if (event.type === 'card_raised' && event.card.kind === 'handover' && event.card.cause === 'message')
      this.pauseCard = event.id;
  }

  /** `turn` begins with a reply. A call that was skipped, or that a crash cut short and can be repeated, is proposed again. */
  private takeTurn(turn: JournalEvent[], original: Journal['original']): void {
    const [call] = callRecords(turn);
    if (this.next.done || !call?.result) return;
    const instruction = this.next.value;
    if (call.reply.step !== PAUSE.number && call.result.status !== 'skipped') {
      if (call.reply.step !== instruction.number || call.reply.row !== instruction.row)
        throw new UserFailure(msg('routineCannotResume'));
      if (!canRepeat(instruction, call)) {
        // A fixed step has an assistant only if its control was not found.
        const assistant = assistantOf(call.call.id);
        const isRepaired =
          'step' in instruction && eventsOf(turn, 'agent_started').some(({ agent }) => agent === assistant);
        const repair = isRepaired ? record(turn, assistant, this.tools) : undefined;
        this.next = this.instructions.next({
          ...reportOf(call, original(call.result) ?? call.result),
          repair,
          // Rows that were collected would be added a second time.
          hasEffect: callRecords(turn).some(effectOf) || (call.result.status !== 'ok' && hasCollected(call)),
          isTurnedAway: writesOf(call).some(isAnsweredByLogin),
          outcome: call.reply.outcome,
        });
      }
    }
    if (turn.some(isRestart)) this.abandonRow();
  }

  /** What the row had typed went with the browser, so its next step might send an empty form. */
  private abandonRow(): void {
    const { done, value } = this.next;
    if (done || !value.row || [OPENING, BOOKKEEPING].includes(value.number)) return;
    this.next = this.instructions.throw(new StepFailure(msg('rowBrowserClosed')));
  }

  /** As Markdown. Undefined until the routine has finished. */
  get answer(): UserText | undefined {
    if (!this.next.done) return undefined;
    return this.interpreter.isAnswerPlain ? escapeMarkdown(this.next.value) : this.next.value;
  }

  /** What the next part of a batch takes over from this one. */
  get handover(): { values: Values } & Pick<BatchRun, 'opened'> {
    const { values, rowsPage } = this.interpreter;
    return { values, opened: rowsPage === undefined ? undefined : { url: rowsPage } };
  }

  /** The routine with what the agent did in place of each step that it took over. */
  repaired(): { routine: Routine; repairs: number } {
    const { repairs } = this.interpreter;
    return {
      routine: { ...this.routine, steps: withReplacements(this.routine.steps, repairs) },
      repairs: repairs.size,
    };
  }
}

/** Opening an address or filling in fields comes to the same when it is done twice. */
function canRepeat(instruction: Instruction, call: CallRecord): boolean {
  const isInterrupted = detailsOf(call.result?.details, 'failure').some(({ cause }) => cause === 'interrupted');
  if (!isInterrupted || !('step' in instruction) || effectOf(call)) return false;
  const { step } = instruction;
  return step.type === 'fill' || (step.type === 'navigate' && URL.canParse(step.to));
}

const hasCollected = ({ result }: CallRecord): boolean => detailsOf(result?.details, 'collected').length > 0;

function reportOf(call: CallRecord, result: EventOf<'call_result'>): Report {
  const status = finalStatusOf(call) ?? result.status;
  // The page that an answer led to is not known if the answer came late.
  if (status === 'ok') return result.status === 'ok' ? result : { ...result, status, url: undefined };
  const deniedBy = status === 'denied' ? (isDeniedByUser(call) ? 'user' : 'rule') : undefined;
  return { ...result, status, problem: problemFor(call), deniedBy };
}

function escapeMarkdown(text: UserText): UserText {
  if (typeof text !== 'string') return 'parts' in text ? { ...text, parts: text.parts.map(escapeMarkdown) } : text;
  return text.replace(/[\\`*_[\]<>|~]|&(?=#?\w+;)|(?<=^\s*)[#+=-](?=[\s#=-]|$)|(?<=^\s*\d+)[.)](?=\s|$)/gm, '\\$&');
}
