// Puts a routine in the model's seat of a run.

import type { ToolContext } from '../../actions/context';
import { runChild } from '../../agent/child';
import { runAgent } from '../../agent/loop';
import type { Run } from '../../agent/run';
import { toCsv } from '../../files/formats';
import { asMessage, msg } from '../../i18n/messages';
import { turnsOf } from '../../journal/calls';
import type { Blobs } from '../../protocol/blobs';
import type { Ending, EventOf } from '../../protocol/events';
import { assistantOf, type RoutineContext } from '../../routines/context';
import { readBatch } from '../../routines/csv';
import { Replay } from '../../routines/replay';
import type { Values } from '../../routines/steps';
import { routineTools } from '../../routines/tools';
import { existing } from '../../tabs/groups';
import { locate, pageHasText, readView } from '../../tabs/reading';
import { observe } from './observe';

type Started = EventOf<'routine_started'>;

/** These act on the main agent's transcript or start further agents. */
const NOT_FOR_AN_ASSISTANT = /^(delegate|hand_off|remember)/;

export async function rowsOf({ routine, batch }: Started, blobs: Blobs): Promise<Values[] | undefined> {
  if (!batch) return undefined;
  const file = await blobs.get(batch.file.id);
  return readBatch(new Uint8Array(await file.arrayBuffer()), routine.inputs);
}

export async function replaying(run: Run, context: ToolContext, started: Started): Promise<Run> {
  const { routine, inputs } = started;
  const rows = await rowsOf(started, context.blobs);
  const routineContext = stageFor(run, context);
  const replay = new Replay(routine, inputs, rows);
  const operator = run.agent();
  const agent = { ...operator, tools: [...operator.tools, ...routineTools(run, routineContext, routine.name, rows)] };
  return {
    ...run,
    agent: () => agent,
    propose: () => replay.propose(run.journal, routineContext, run.signal),
    // No model is there to be shown the page.
    observe: async () => undefined,
  };
}

function stageFor(run: Run, context: ToolContext): RoutineContext {
  const { workspace, blobs } = context;
  return {
    locate: (role, name) => locate(workspace, role, name),
    hasText: (text) => pageHasText(workspace, text),
    view: async () => (await readView(workspace, context.resultBudget)).text,
    async otherTabs() {
      const tabs = await existing(workspace.state.tabs.filter((id) => id !== workspace.tabId));
      return tabs.flatMap(({ id, url = '' }) => (id === undefined ? [] : { id, url }));
    },
    assist: (goal, maxSteps, call) => assist(run, context, { goal, maxSteps, call }),
    saveTable: (name, rows) => blobs.put(name, new Blob([toCsv(rows)], { type: 'text/csv' })),
  };
}

function assist(
  parent: Run,
  context: ToolContext,
  task: { goal: string; maxSteps: number; call: string },
): Promise<Ending> {
  const { goal, maxSteps, call } = task;
  const operator = parent.agent();
  const isOffered = ({ name }: { name: string }) => !NOT_FOR_AN_ASSISTANT.test(name);
  const agent = { ...operator, tools: operator.tools.filter(isOffered), specs: operator.specs.filter(isOffered) };

  async function checkpoint(run: Run): Promise<Ending | undefined> {
    if (turnsOf(run.journal.events, run.journal.agent).length < maxSteps) return parent.checkpoint(run);
    return { reason: 'limit', limit: 'steps', ...asMessage(msg('agentOutOfSteps', maxSteps)) };
  }

  return runChild(parent, assistantOf(call), { name: 'operator', task: goal, call }, (journal) =>
    runAgent({ ...parent, journal, checkpoint, agent: () => agent, observe: () => observe(journal, context) }),
  );
}
