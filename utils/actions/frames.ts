// Which frame an action belongs to, and whether a person could reach that frame.
import browser from 'webextension-polyfill';
import type { Plan } from '../agent/tool';
import { Failure } from '../lib/failure';
import type { Locator, PageAction, Point } from '../protocol/page-acting';
import { TOP_FRAME } from '../tabs/page-calls';
import { askFrames, repliesOf } from '../tabs/reading/frame-tree';
import type { Workspace } from '../tabs/workspace';
import type { ToolContext } from './context';
import type { FrameAction } from './inspect';
import { planActions, type SequenceOptions } from './sequence';

export function planOnRef(
  context: ToolContext,
  ref: string,
  action: PageAction,
  options?: SequenceOptions,
): Promise<Plan> {
  return planInFrames(context, [{ frameId: context.workspace.frameOf(ref), action }], options);
}

/** In the frame of `ref`, or without one in the frame that has the focus. */
export async function planOnRefOrFocus(context: ToolContext, action: PageAction & { ref?: string }): Promise<Plan> {
  if (action.ref) return planOnRef(context, action.ref, action);
  const { frameId } = await frameToward(context.workspace, 'focus');
  return planActions(context, [{ frameId, action }]);
}

/** As `planActions`, but nothing is done in a frame that its parent has covered. */
export async function planInFrames(
  context: ToolContext,
  actions: FrameAction[],
  options?: SequenceOptions,
): Promise<Plan> {
  const plan = await planActions(context, actions, options);
  return {
    ...plan,
    async run(call) {
      for (const frameId of new Set(actions.map((action) => action.frameId))) await reach(context.workspace, frameId);
      return plan.run(call);
    },
  };
}

/** The innermost frame that `locator` leads to, and `locator` as that frame sees it. */
export async function frameToward<Way extends Locator>(
  workspace: Workspace,
  start: Way,
): Promise<{ frameId: number; locator: Way }> {
  let found = { frameId: TOP_FRAME, locator: start };
  // Each frame names at most one inside it, so they are asked one after another.
  let tree = await askFrames(workspace, TOP_FRAME, (frameId, slot) => {
    const { locator } = found;
    const inner = typeof locator === 'object' && slot ? (within(slot.box, locator) as Way) : locator;
    found = { frameId, locator: inner };
    return workspace.call(frameId, 'innerFrame', { locator: inner });
  });
  for (let [inner] = tree.inner; inner; [inner] = tree.inner) {
    if (!inner.tree) throw new Failure(`That is in a frame that cannot be used. ${inner.refusal}`);
    tree = inner.tree;
  }
  return found;
}

/** The frame that has these words, if only one has. An editor's frame may not have the focus yet. */
export async function frameWithText(workspace: Workspace, text: string): Promise<number | undefined> {
  const tree = await askFrames(workspace, TOP_FRAME, async (frameId) => ({
    ...(await workspace.call(frameId, 'hasText', { text })),
    frameId,
  }));
  const [only, other] = repliesOf(tree).filter(({ found, isInField }) => found || isInField);
  return other ? undefined : only?.frameId;
}

const within = (box: { left: number; top: number }, { x, y }: Point): Point => ({ x: x - box.left, y: y - box.top });

async function reach(workspace: Workspace, frameId: number): Promise<void> {
  if (frameId === TOP_FRAME) return;
  const frame = await browser.webNavigation.getFrame({ tabId: workspace.tabId, frameId });
  if (!frame) return;
  await reach(workspace, frame.parentFrameId);
  await workspace.call(frame.parentFrameId, 'reachFrame', { id: frameId });
}
