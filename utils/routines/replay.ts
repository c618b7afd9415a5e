// Turns a routine's instructions into calls on today's page, and feeds it their results from the journal.
import type { Journal } from '../agent/journal';
import { inEnglish, msg } from '../i18n/messages';
import { turnsOf } from '../journal/calls';
import { currentRun, eventsOf } from '../journal/runs';
import { sleep } from '../lib/waiting';
import { MAIN_AGENT } from '../protocol/events';
import type { FixedStep, Place, Routine, RoutineStep } from '../protocol/routines';
import type { UserText } from '../protocol/user-text';
import type { RowOutcome } from './batch-results';
import { assistantOf, type RoutineContext } from './context';
import { describePlace, describeStep } from './describe';
import { type Instruction, Interpreter } from './interpret';
import { candidatesFor, matchesPath } from './places';
import type { RecordedTool } from './record';
import { record } from './record';
import { placesOf, type Values } from './steps';

/** A control that a page draws late is looked for again this long. */
const PATIENCE_MS = 3000;
const LOOK_INTERVAL_MS = 200;

interface Proposal {
  tool: string;
  args: object;
}

export class Replay {
  private readonly interpreter: Interpreter;
  private readonly instructions: ReturnType<Interpreter['run']>;
  private next: IteratorResult<Instruction, UserText>;
  /** The journal has been read up to here. */
  private read = 0;

  constructor(
    private readonly routine: Routine,
    inputs: Values,
    rows: Values[] | undefined,
    private readonly tools: RecordedTool[],
  ) {
    this.interpreter = new Interpreter(routine, inputs, rows);
    this.instructions = this.interpreter.run();
    this.next = this.instructions.next();
  }

  /** Appends the next call. Throws a `Failure` that names the step, if the routine cannot go on. */
  async propose(journal: Journal, context: RoutineContext, signal: AbortSignal): Promise<void> {
    const [seen, started] = [journal.events.length, Date.now()];
    this.catchUp(journal);
    const { done, value } = this.next;
    const instruction: Instruction = done
      ? { number: 'end', tool: 'finish', args: { answer: inEnglish(value) } }
      : value;
    const { tool, args } = 'step' in instruction ? await resolve(instruction.step, context, signal) : instruction;
    const call = {
      id: crypto.randomUUID().replaceAll('-', '').slice(0, 9),
      name: tool,
      arguments: JSON.stringify(args),
    };
    const place = { step: instruction.number, row: instruction.row };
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

  /** Feeds the interpreter the results that it has not had yet. A skipped call is proposed again. */
  catchUp({ events, original }: Pick<Journal, 'events' | 'original'>): void {
    const unread = this.read === 0 ? currentRun(events) : events.slice(this.read);
    // A call that has no result yet is read again, with all that came of it.
    const open = turnsOf(unread, MAIN_AGENT).find(({ results }) => results.length === 0);
    this.read = open?.reply.seq ?? events.length;
    const assisted = new Set(eventsOf(unread, 'agent_started').map(({ agent }) => agent));
    for (const result of turnsOf(unread, MAIN_AGENT).flatMap(({ results }) => results)) {
      if (result.status === 'skipped' || this.next.done) continue;
      // A fixed step has an assistant only if its control was not found.
      const assistant = assistantOf(result.call);
      const repair =
        'step' in this.next.value && assisted.has(assistant) ? record(unread, assistant, this.tools).steps : undefined;
      this.next = this.instructions.next({ ...(original(result) ?? result), repair });
    }
  }

  /** Undefined until the routine has finished. */
  get answer(): UserText | undefined {
    return this.next.done ? this.next.value : undefined;
  }

  get outcomes(): RowOutcome[] {
    return this.interpreter.outcomes;
  }

  /** The routine with what the agent did in place of each step that it took over. */
  repaired(): { routine: Routine; repairs: number } {
    const { repairs } = this.interpreter;
    const mend = (steps: RoutineStep[]): RoutineStep[] =>
      steps.flatMap((step) => repairs.get(step) ?? mendInside(step));
    const mendInside = (step: RoutineStep): RoutineStep => {
      if (step.type === 'route') {
        return {
          ...step,
          branches: Object.fromEntries(Object.entries(step.branches).map(([name, steps]) => [name, mend(steps)])),
        };
      }
      if (step.type === 'if')
        return { ...step, steps: mend(step.steps), otherwise: step.otherwise && mend(step.otherwise) };
      return 'steps' in step ? { ...step, steps: mend(step.steps) } : step;
    };
    return { routine: { ...this.routine, steps: mend(this.routine.steps) }, repairs: repairs.size };
  }
}

/** Turns a step's descriptions into today's refs. A target that is missing or ambiguous is never guessed. */
async function resolve(step: FixedStep, context: RoutineContext, signal: AbortSignal): Promise<Proposal> {
  const refs: string[] = [];
  for (const place of placesOf(step)) {
    const found = await lookFor(place, context, signal);
    if (found.length !== 1) {
      const control = describePlace(place);
      const problem = found.length === 0 ? msg('noControl', control) : msg('manyControls', control);
      return {
        tool: 'repair_step',
        args: { step: inEnglish(describeStep(step)), problem: inEnglish(problem), localized: problem },
      };
    }
    refs.push(...found);
  }
  const { type: tool, expect, ...args } = step;
  if (step.type === 'fill') {
    return { tool, args: { ...args, fields: step.fields.map(({ value }, index) => ({ ref: refs[index], value })) } };
  }
  if (step.type === 'drag') return { tool, args: { ...args, from: refs[0], to: refs[1] } };
  if (step.type === 'tabs' && step.action === 'switch') {
    const tab = (await context.otherTabs()).findLast(({ url }) => !expect?.path || matchesPath(url, expect.path));
    return { tool, args: { ...args, tab: tab?.id } };
  }
  return { tool, args: { ...args, target: undefined, ref: refs[0] } };
}

async function lookFor(place: Place, context: RoutineContext, signal: AbortSignal): Promise<string[]> {
  const deadline = Date.now() + PATIENCE_MS;
  while (true) {
    const found = candidatesFor(place, (await context.locate(place.role, place.name)).targets);
    if (found.length > 0 || Date.now() > deadline) return found.map(({ ref }) => ref);
    await sleep(LOOK_INTERVAL_MS);
    signal.throwIfAborted();
  }
}
