import { explain } from '../i18n/messages';
import { statusFrom } from '../journal/outcomes';
import { Failure } from '../lib/failure';
import type { Card } from '../protocol/cards';
import type { Detail, DetailOf } from '../protocol/details';
import type { Call } from '../protocol/events';
import { isFirstOfReply, reasonToSkip } from './position';
import { resultText } from './result-text';
import type { Run } from './run';
import { LimitReached } from './stop-conditions';
import { type CallResult, Denied, type Effect, type Outcome, parseArguments, type Tool, toolOf } from './tool';

/** Plans a call, takes it through the gate and runs it. Whatever goes wrong becomes its result, for the driver to learn from. */
export async function performCall(run: Run, call: Call): Promise<CallResult> {
  const { driver, journal, gate, cards, signal } = run;
  const skipped = reasonToSkip(run, call);
  if (skipped) return resultOf([skipped]);

  const details: Detail[] = [];
  async function authorize(effect: Effect): Promise<boolean> {
    const approved = await gate.clear(run, call.id, effect);
    signal.throwIfAborted();
    await journal.append({ type: 'call_dispatched', call: call.id, ...(effect.once && { once: true }) });
    signal.throwIfAborted();
    return approved;
  }

  try {
    gate.screen(call);
    const tool = requireTool(call, driver.tools());
    const plan = await tool.plan(parseArguments(tool, call.arguments));
    // An answer that arrives late is still given.
    if (plan.intent.kind !== 'read' || !isFirstOfReply(journal)) await run.limits.beforeCall(journal);
    const approved = await authorize(plan);
    const ask = (card: Card) => cards.ask(journal, card, signal, call.id);
    return resultOf(details, await plan.run({ id: call.id, signal, approved, details, authorize, ask }));
  } catch (error) {
    return resultOf([...details, (signal.aborted && reasonToSkip(run, call)) || failureOf(error)]);
  }
}

export function failureOf(error: unknown): DetailOf<'failure'> {
  if (error instanceof LimitReached) return { kind: 'failure', cause: 'skipped', text: error.text };
  if (error instanceof Failure && error.advice)
    return { kind: 'failure', cause: 'error', text: error.fact, advice: error.advice };
  return { kind: 'failure', cause: error instanceof Denied ? 'denied' : 'error', text: explain(error) };
}

function resultOf(details: Detail[], { text, failed, ...outcome }: Outcome = {}): CallResult {
  const status = statusFrom(details, failed);
  return { status, details, text: resultText(details, text), ...outcome };
}

function requireTool(call: Call, tools: Tool[]): Tool {
  const tool = toolOf(call, tools);
  if (tool) return tool;
  throw new Failure(`There is no tool "${call.name}". Use one of: ${tools.map(({ name }) => name).join(', ')}.`);
}
