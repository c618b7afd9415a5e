import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { type FrameAddress, TOP_FRAME } from './page-calls';

/** What must survive a restart of the background, and carry over to a conversation's next run. */
export const workspaceStateSchema = z.object({
  current: z.int(),
  /** The tabs that the agent may use: the starting tab, attached ones, and those it opened. */
  tabs: z.array(z.int()),
  /** The Firefox container of the tab that the run began in. */
  container: z.string().optional(),
  nextRef: z.int().default(1),
  /** Inner frames in the order met; a frame's place here gives its ref prefix. */
  frames: z.array(z.object({ tabId: z.int(), frameId: z.number() })).default([]),
});
export type WorkspaceState = z.infer<typeof workspaceStateSchema>;

const prefixAt = (index: number): string => `${(index + 10).toString(36)}.`;

/** Adds the frame to `frames` if it is new. */
export function prefixOfFrame({ frames }: WorkspaceState, { tabId, frameId }: FrameAddress): string {
  if (frameId === TOP_FRAME) return '';
  const known = frames.findIndex((frame) => frame.tabId === tabId && frame.frameId === frameId);
  return prefixAt(known >= 0 ? known : frames.push({ tabId, frameId }) - 1);
}

export function frameOfRef({ frames, current }: WorkspaceState, ref: string): number {
  const dot = ref.indexOf('.');
  if (dot < 0) return TOP_FRAME;
  const frame = frames.find((_, index) => prefixAt(index) === ref.slice(0, dot + 1));
  if (frame?.tabId !== current) throw new Failure(`There is no [${ref}] in this tab.`, 'Use find or read_page.');
  return frame.frameId;
}
