import type { ScriptReport, SharedData } from '../../actions/context';
import { shownText } from '../../actions/file-text';
import { resultBudgetOf } from '../../agent/budget';
import type { Driver } from '../../agent/run';
import { withContext } from '../../agent/tool';
import { msg, UserFailure } from '../../i18n/messages';
import { callRecords } from '../../journal/call-records';
import { turnsOf } from '../../journal/calls';
import { currentRun } from '../../journal/runs';
import { Failure } from '../../lib/failure';
import type { EventOf } from '../../protocol/events';
import type { ScriptInput } from '../../protocol/offscreen';
import { SCRIPT_LIMITS, type StepScript, withScript } from '../../sandbox/script';
import { PAGE_TOOLS } from '../../tools';
import type { DriverEnvironment } from './environment';
import { toolContextFor } from './tool-context';

const MOST_CALLS = 1000;
const LONGEST_ARGUMENTS = 10_000_000;
/** No model reads a script's results, so they may be as long as any. */
const RESULT_BUDGET = resultBudgetOf({ contextWindow: Number.MAX_SAFE_INTEGER });

/** Runs a model's code as an agent under its `call`, in the same tabs. */
export async function runScript(environment: DriverEnvironment, code: string, call: string): Promise<ScriptReport> {
  const { journal, signal } = environment;
  const id = `${call}.script`;
  const wasInterrupted = currentRun(journal.events).some(({ agent }) => agent === id);
  const tally = { masked: 0 };
  const ending = await withScript(signal, (step) =>
    environment.runChild({
      id,
      name: 'script',
      kind: 'script',
      task: code,
      call,
      createDriver: async (own) => scriptDriver(own, code, wasInterrupted ? undefined : step, tally),
    }),
  );
  const records = callRecords(currentRun(journal.events)).filter(({ reply }) => reply.agent === id);
  return { ending, records, wasInterrupted, ...tally };
}

/** A script chooses the calls. Its state is not in the journal, so after a crash it has no `step`, and only ends. */
function scriptDriver(
  environment: DriverEnvironment,
  code: string,
  step: StepScript | undefined,
  tally: { masked: number },
): Driver {
  const { journal } = environment;
  const startedAt = journal.events.length;
  let shared: SharedData = {};
  const context = toolContextFor(environment, () => RESULT_BUDGET);
  context.share = (data) => {
    shared = data;
    tally.masked += data.masked ?? 0;
  };
  const tools = withContext(
    PAGE_TOOLS.filter(({ needsVision }) => !needsVision),
    context,
  );

  function inputAfter(result: EventOf<'call_result'> | undefined): ScriptInput {
    if (!result) return { code, tools: tools.map(({ name }) => name), limits: SCRIPT_LIMITS };
    const { status, text, url, details } = result;
    // Only a plain failure is the script's to catch.
    if (status !== 'ok' && status !== 'failed') throw new UserFailure(msg(`scriptEnded_${status}`));
    return { result: JSON.stringify({ status, text, url, details, ...shared }) };
  }

  return {
    tools: () => tools,
    async propose() {
      if (!step) throw new UserFailure(msg('scriptInterrupted'));
      const [began, seen] = [Date.now(), journal.events.length];
      const since = journal.events.slice(startedAt);
      if (since.some(({ type }) => type === 'user_message')) throw new UserFailure(msg('scriptEnded_skipped'));
      const turns = turnsOf(since, journal.agent);
      const next = await step(inputAfter(turns.at(-1)?.results[0]));
      shared = {};
      if (next.kind === 'threw') throw new Failure(shownText(context, next.output));
      const reply = { type: 'reply', chosenBy: 'script', ms: Date.now() - began, seen } as const;
      if (next.kind === 'returned')
        return journal.append({ ...reply, text: shownText(context, next.output), calls: [] });

      if (turns.length >= MOST_CALLS) throw new Failure(`A script may make ${MOST_CALLS} calls.`);
      if (next.arguments.length > LONGEST_ARGUMENTS)
        throw new Failure(`A call's arguments may have ${LONGEST_ARGUMENTS} characters.`);
      const call = { id: `${journal.agent}.${turns.length + 1}`, name: next.name, arguments: next.arguments };
      await journal.append({ ...reply, text: '', calls: [call] });
    },
  };
}
