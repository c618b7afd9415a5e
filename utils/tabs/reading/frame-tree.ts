import browser from 'webextension-polyfill';
import { isWebUrl } from '../../lib/addresses';
import { Failure, messageOf } from '../../lib/failure';
import { ignore, within } from '../../lib/waiting';
import type { FrameReply, FrameSlot } from '../../protocol/page-reading';
import { TOP_FRAME } from '../page-calls';
import type { Workspace } from '../workspace';

const DEEPEST = 8;
const MOST_FRAMES = 40;
/** An inner frame that is busy or never loads must not hold up the rest of the page. */
const FRAME_PATIENCE_MS = 3000;
const SCRIPTABLE = /^(?:https?|about|blob|data):/;

export interface FrameTree<Reply> {
  reply: Reply;
  inner: InnerFrame<Reply>[];
}

export type InnerFrame<Reply> = { slot: FrameSlot } & (
  | { tree: FrameTree<Reply> }
  | { tree?: undefined; refusal: string }
);

/** Asks a frame, then each visible frame inside it. Throws if the first may not or cannot be read. */
export async function askFrames<Reply extends FrameReply>(
  workspace: Workspace,
  rootId: number,
  ask: (frameId: number, slot?: FrameSlot) => Promise<Reply>,
): Promise<FrameTree<Reply>> {
  let asked = 0;

  async function descend(frameId: number, reply: Reply, depth: number): Promise<FrameTree<Reply>> {
    const ids = await identify(workspace, frameId, reply.frames);
    const inner = reply.frames.map(async (slot, index): Promise<InnerFrame<Reply>> => {
      try {
        const id = ids[index];
        if (id === undefined) throw new Failure('It has not loaded, or is closed to extensions.');
        if (depth >= DEEPEST || ++asked > MOST_FRAMES) throw new Failure('The page has too many frames.');
        const innerReply = await within(FRAME_PATIENCE_MS, ask(id, slot));
        if (!innerReply) throw new Failure('It did not answer in time.');
        checkFrame(workspace, innerReply);
        return { slot, tree: await descend(id, innerReply, depth + 1) };
      } catch (error) {
        return { slot, refusal: messageOf(error) };
      }
    });
    return { reply, inner: await Promise.all(inner) };
  }

  const reply = await ask(rootId);
  if (rootId !== TOP_FRAME) checkFrame(workspace, reply);
  return descend(rootId, reply, 0);
}

/** A sandboxed or data: frame has no site of its own: its parent wrote it. */
export function checkFrame(workspace: Workspace, { url, isBlank }: { url: string; isBlank?: boolean }): void {
  if (!isBlank && isWebUrl(url)) workspace.host.checkReadable(url);
}

/** Every reply in a tree, outermost first. */
export function repliesOf<Reply>({ reply, inner }: FrameTree<Reply>): Reply[] {
  return [reply, ...inner.flatMap(({ tree }) => (tree ? repliesOf(tree) : []))];
}

export function refusalsOf<Reply>({ inner }: FrameTree<Reply>): string[] {
  return inner.flatMap((frame) => (frame.tree ? refusalsOf(frame.tree) : [frame.refusal]));
}

async function identify(workspace: Workspace, parentId: number, slots: FrameSlot[]): Promise<(number | undefined)[]> {
  const known = slots.map((slot) => slot.id);
  if (!known.includes(undefined)) return known;
  const frames = (await browser.webNavigation.getAllFrames({ tabId: workspace.tabId })) ?? [];
  const strangers = frames.filter(({ frameId, parentFrameId, errorOccurred, url }) => {
    return parentFrameId === parentId && !known.includes(frameId) && !errorOccurred && SCRIPTABLE.test(url);
  });
  if (strangers.length === 0) return known;

  await workspace.call(parentId, 'expectGreetings', {});
  const greetings = strangers.map(async ({ frameId }) => {
    const greeted = await within(FRAME_PATIENCE_MS, workspace.call(frameId, 'greetParent', { id: frameId })).catch(
      ignore,
    );
    return greeted ? [frameId] : [];
  });
  const greeters = (await Promise.all(greetings)).flat();
  const ids = await workspace.call(parentId, 'identifyFrames', { keys: slots.map((slot) => slot.key), greeters });
  return ids.map((id) => id ?? undefined);
}
