// Turns a fixed step into a call with today's refs.
import { inEnglish, msg } from '../i18n/messages';
import type { RowOutcome } from '../protocol/batches';
import type { FixedStep, Source } from '../protocol/routines';
import type { RoutineContext } from './context';
import { describeStep } from './describe';
import { describeSource, refsOfControls, refsOfSources } from './looking';
import { matchesPath } from './places';
import { placesOf } from './steps';

export interface Proposal {
  tool: string;
  args: object;
  /** Of the row that the call ends. It goes with the reply, so that it stands even if Stop or a rule skips the call. */
  outcome?: RowOutcome;
}

export async function resolve(
  step: FixedStep,
  hasOwnLogin: boolean,
  context: RoutineContext,
  signal: AbortSignal,
): Promise<Proposal> {
  async function repairOf(place: Source, found: string[]): Promise<Proposal> {
    const problem = msg(found.length === 0 ? 'noControl' : 'manyControls', describeSource(place));
    // A login hides the control, and no model can mend that.
    if (!hasOwnLogin && (await context.loginSite())) return { tool: 'report_missing', args: { problem } };
    return {
      tool: 'repair_step',
      args: { step: inEnglish(describeStep(step)), problem: inEnglish(problem), localized: problem },
    };
  }

  const { type: tool, expect, ...args } = step;
  if (step.type === 'read') return { tool: 'read_value', args };
  if (step.type === 'collect') {
    const lists = await refsOfSources(step.target, context, signal);
    if (lists.length !== 1) return repairOf(step.target, lists);
    // A list that fits on one page today has no "next", and a long one may have it twice.
    const [next] = step.next ? await refsOfControls(step.next, context, signal) : [];
    return { tool, args: { name: step.name, ref: lists[0], next } };
  }

  const refs: string[] = [];
  for (const place of placesOf(step)) {
    const found = await refsOfControls(place, context, signal);
    if (found.length !== 1) return repairOf(place, found);
    refs.push(...found);
  }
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
