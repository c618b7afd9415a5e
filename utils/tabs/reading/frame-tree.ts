import browser from 'webextension-polyfill';
import { Failure, messageOf } from '../../protocol/failure';
import type { FrameReply, FrameSlot } from '../../protocol/page-reading';
import { TOP_FRAME } from '../page-calls';
import type { Workspace } from '../workspace';

const DEEPEST = 8;
const MOST_FRAMES = 40;
/** An inner frame that is busy or never loads must not hold up the rest of the page. */
const FRAME_TIMEOUT = 3000;
const GREETING_TIMEOUT = 1000;
/** A greeting travels apart from the answer that says it was sent. */
const GREETING_LAG = 150;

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
        const innerReply = await withTimeout(ask(id, slot), FRAME_TIMEOUT);
        // A sandboxed or data: frame has no site of its own: its parent wrote it.
        if (!innerReply.isBlank && /^https?:/.test(innerReply.url)) workspace.host.checkReadable(innerReply.url);
        return { slot, tree: await descend(id, innerReply, depth + 1) };
      } catch (error) {
        return { slot, refusal: messageOf(error) };
      }
    });
    return { reply, inner: await Promise.all(inner) };
  }

  const reply = await ask(rootId);
  if (rootId === TOP_FRAME || /^https?:/.test(reply.url)) workspace.host.checkReadable(reply.url);
  return descend(rootId, reply, 0);
}

/** Every reply in a tree, outermost first. */
export function repliesOf<Reply>({ reply, inner }: FrameTree<Reply>): Reply[] {
  return [reply, ...inner.flatMap(({ tree }) => (tree ? repliesOf(tree) : []))];
}

export function refusalsOf<Reply>({ inner }: FrameTree<Reply>): string[] {
  return inner.flatMap((frame) => (frame.tree ? refusalsOf(frame.tree) : [frame.refusal]));
}

async function identify(workspace: Workspace, parentId: number, slots: FrameSlot[]): Promise<(number | undefined)[]> {
  if (slots.every((slot) => slot.id !== undefined)) return slots.map((slot) => slot.id);
  const keys = slots.map((slot) => slot.key);
  const heard = workspace.call(parentId, 'identifyFrames', { keys, wait: GREETING_TIMEOUT });
  const gaveUp = greetFromChildren(workspace, parentId).then(async () => {
    await new Promise((resolve) => setTimeout(resolve, GREETING_LAG));
    return workspace.call(parentId, 'identifyFrames', { keys, wait: 0 });
  });
  return (await Promise.race([heard, gaveUp])).map((id) => id ?? undefined);
}

async function greetFromChildren(workspace: Workspace, parentId: number): Promise<void> {
  const frames = (await browser.webNavigation.getAllFrames({ tabId: workspace.tabId })) ?? [];
  const children = frames.filter((frame) => frame.parentFrameId === parentId);
  await Promise.allSettled(children.map(({ frameId }) => workspace.call(frameId, 'greetParent', { id: frameId })));
}

function withTimeout<Value>(promise: Promise<Value>, milliseconds: number): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Failure('It did not answer in time.')), milliseconds);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
