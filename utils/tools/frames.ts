// Which frame an action belongs to, and whether a person could reach that frame.
import browser from 'webextension-polyfill';
import type { Plan } from '../agent/tool';
import { Failure } from '../protocol/failure';
import type { Heading, PageAction, Point } from '../protocol/page-acting';
import { TOP_FRAME } from '../tabs/page-calls';
import { askFrames } from '../tabs/reading/frame-tree';
import type { Workspace } from '../tabs/workspace';
import { type FrameAction, planActions } from './act';
import type { Kit } from './kit';

export function planOnRef(kit: Kit, ref: string, action: PageAction, answer?: string): Promise<Plan> {
  return planInFrames(kit, [{ frameId: kit.workspace.frameOf(ref), action }], answer);
}

/** As `planActions`, but nothing is done in a frame that its parent has covered. */
export async function planInFrames(kit: Kit, actions: FrameAction[], answer?: string): Promise<Plan> {
  const plan = await planActions(kit, actions, answer);
  return {
    ...plan,
    async run(step) {
      for (const frameId of new Set(actions.map((action) => action.frameId))) await reach(kit.workspace, frameId);
      return plan.run(step);
    },
  };
}

/** The innermost frame that `heading` leads to, and `heading` as that frame sees it. */
export async function frameToward<Way extends Heading>(
  workspace: Workspace,
  start: Way,
): Promise<{ frameId: number; heading: Way }> {
  let found = { frameId: TOP_FRAME, heading: start };
  // Each frame names at most one inside it, so they are asked one after another.
  let tree = await askFrames(workspace, TOP_FRAME, (frameId, slot) => {
    const { heading } = found;
    const inner = typeof heading === 'object' && slot ? (within(slot.box, heading) as Way) : heading;
    found = { frameId, heading: inner };
    return workspace.call(frameId, 'innerFrame', { heading: inner });
  });
  for (let [inner] = tree.inner; inner; [inner] = tree.inner) {
    if (!inner.tree) throw new Failure(`That is in a frame that cannot be used. ${inner.refusal}`);
    tree = inner.tree;
  }
  return found;
}

const within = (box: { left: number; top: number }, { x, y }: Point): Point => ({ x: x - box.left, y: y - box.top });

async function reach(workspace: Workspace, frameId: number): Promise<void> {
  if (frameId === TOP_FRAME) return;
  const frame = await browser.webNavigation.getFrame({ tabId: workspace.tabId, frameId });
  if (!frame) return;
  await reach(workspace, frame.parentFrameId);
  await workspace.call(frame.parentFrameId, 'reachFrame', { id: frameId });
}
