// The calls that only a routine makes. Being calls, they are shown as steps and their results survive a crash.

import { type Outcome, planRead, type RunningCall, type Tool } from '../agent/tool';
import { asUntrusted } from '../agent/transcript';
import { explain, inEnglish, type MessageKey, msg, sentences, UserFailure } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { Failure } from '../lib/failure';
import { fold } from '../lib/search';
import { z } from '../lib/zod';
import { type RowStatus, rowStatusSchema } from '../protocol/batches';
import type { DetailOf } from '../protocol/details';
import { listSchema, MAX_ROUNDS, placeSchema, readingSchema } from '../protocol/routines';
import { userTextSchema } from '../protocol/user-text';
import type { RoutineContext } from './context';
import { readValue } from './looking';
import { candidatesFor, isWithin } from './places';

const STEPS_FOR_A_REPAIR = 8;

const ROW_STATES: Record<RowStatus, MessageKey> = {
  done: 'stateOk',
  failed: 'stateFailed',
  denied: 'stateDenied',
  unknown: 'stateUnknown',
  'not run': 'stateSkipped',
};

interface RoutineTool<Args> extends Pick<Tool<Args>, 'name' | 'parameters' | 'label'> {
  run(args: Args, context: RoutineContext, call: RunningCall): Outcome | Promise<Outcome>;
}

function tool<Args>({ run, ...facts }: RoutineTool<Args>): Tool<Args, RoutineContext> {
  return { ...facts, description: '', roles: [], plan: planRead(run) };
}

function found({ details }: RunningCall, value: DetailOf<'value'>['value'], url?: string): Outcome {
  details.push({ kind: 'value', value });
  return { url };
}

/** Gives the agent's answer, or throws why it has none. */
async function assist(context: RoutineContext, goal: string, maxSteps: number, call: RunningCall): Promise<string> {
  const ending = await context.assist(goal, maxSteps, call.id);
  call.signal.throwIfAborted();
  if (!('answer' in ending))
    throw new UserFailure('message' in ending ? (ending.localized ?? ending.message) : msg('agentStopped'));
  if (ending.reason === 'finished' && ending.outcome !== 'done') throw new Failure(ending.answer);
  return ending.answer;
}

export const ROUTINE_TOOLS: Tool<unknown, RoutineContext>[] = [
  tool({
    name: 'check',
    parameters: z.object({ text: z.string().optional(), target: placeSchema.optional() }),
    label: ({ text }) => (text ? msg('stepCheckFor', quoted(text)) : msg('stepCheck')),
    async run({ text = '', target }, context, call) {
      if (!target) return found(call, await context.hasText(text));
      return found(call, candidatesFor(target, (await context.locate(target.role, target.name)).targets).length > 0);
    },
  }),

  tool({
    name: 'list_rows',
    parameters: listSchema,
    label: () => msg('stepListRows'),
    async run({ role, name, within }, context, call) {
      const { targets, url } = await context.locate(role, name);
      if (targets.length > MAX_ROUNDS) throw new UserFailure(msg('tooManyListRows', MAX_ROUNDS));
      const listed = targets.filter((target) => isWithin(target, within));
      return found(
        call,
        listed.map((target) => (name === undefined ? target.name : target.surroundings)),
        url,
      );
    },
  }),

  tool({
    name: 'read_value',
    parameters: readingSchema.extend({ saveAs: z.string() }),
    label: ({ label, saveAs }) => msg('stepReadValue', quoted(label ?? saveAs)),
    async run({ saveAs, ...reading }, context, { details, signal }) {
      const { text, language, url } = await readValue(reading, context, signal);
      details.push({ kind: 'reading', name: saveAs, text, language });
      return { text, url };
    },
  }),

  tool({
    name: 'pause',
    parameters: z.object({}),
    label: () => msg('stepPauseForMessage'),
    async run(_, _context, { ask, signal }) {
      await ask({ kind: 'handover', cause: 'message' });
      signal.throwIfAborted();
      return {};
    },
  }),

  tool({
    name: 'log_in',
    parameters: z.object({ site: z.string() }),
    label: () => msg('stepLogIn'),
    async run({ site }, _context, { ask, signal }) {
      await ask({ kind: 'handover', cause: 'login', need: site });
      signal.throwIfAborted();
      return { navigated: true };
    },
  }),

  tool({
    name: 'report_missing',
    parameters: z.object({ problem: userTextSchema }),
    label: () => msg('stepLookForControl'),
    run: ({ problem }) => Promise.reject(new UserFailure(problem)),
  }),

  tool({
    name: 'agent_step',
    parameters: z.object({ goal: z.string(), maxSteps: z.int() }),
    label: ({ goal }) => msg('stepAgent', quoted(goal)),
    async run({ goal, maxSteps }, context, call) {
      const task = `${goal}\nYour answer is used as it is, so give only what is asked for.`;
      return found(call, await assist(context, task, maxSteps, call));
    },
  }),

  tool({
    name: 'repair_step',
    parameters: z.object({ step: z.string(), problem: z.string(), localized: userTextSchema.optional() }),
    label: () => msg('stepRepair'),
    async run({ step, problem, localized = problem }, context, call) {
      const goal = `A saved routine could not do its next step: ${step}. ${problem} The control may have been renamed or moved. Do that one step and nothing else, then finish. If nothing on the page clearly means the same, do nothing and finish as blocked.`;
      const answer = await assist(context, goal, STEPS_FOR_A_REPAIR, call).catch((error) => {
        throw new UserFailure(sentences(localized, explain(error)));
      });
      call.details.push({ kind: 'repair' });
      return { text: `${problem} ${answer}` };
    },
  }),

  tool({
    name: 'choose',
    parameters: z.object({ question: z.string(), branches: z.array(z.string()) }),
    label: ({ question }) => msg('stepChoose', quoted(question)),
    async run({ question, branches }, context, call) {
      const instructions = 'Answer the question with the name of one option, and nothing else.';
      const answer = await context.consult(instructions, `${question}\nOptions: ${branches.join(', ')}`);
      const bare = (text: string) => fold(text).replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '');
      const choice = branches.find((branch) => bare(branch) === bare(answer));
      if (choice === undefined) throw new UserFailure(msg('noBranch', answer.slice(0, 200)));
      return found(call, choice);
    },
  }),

  tool({
    name: 'review',
    parameters: z.object({ criteria: z.string(), result: z.string() }),
    label: ({ criteria }) => msg('stepReview', quoted(criteria)),
    async run({ criteria, result }, context, call) {
      const instructions = 'Judge the result and the page by the criteria. Answer PASS, or FAIL and what must change.';
      const verdict = await context.consult(instructions, `Criteria: ${criteria}\nResult:\n${asUntrusted(result)}`);
      return found(call, /^\W*pass\b/i.test(verdict) || inEnglish(msg('sentBack', verdict)));
    },
  }),

  tool({
    name: 'row_done',
    parameters: z.object({ row: z.int(), of: z.int(), status: rowStatusSchema }),
    label: ({ row = '', of = '', status }) =>
      msg('stepRowDone', row, of, msg(ROW_STATES[rowStatusSchema.catch('unknown').parse(status)])),
    run: ({ row, of, status }) => ({ text: `Row ${row} of ${of}: ${status}.` }),
  }),

  tool({
    name: 'save_results',
    parameters: z.object({}),
    label: () => msg('stepSaveResults'),
    async run(_, context, { details }) {
      const { file, ...counts } = await context.saveResults();
      details.push({ kind: 'file', name: file.name, bytes: file.size }, { kind: 'tally', ...counts });
      return { files: [file] };
    },
  }),
];
