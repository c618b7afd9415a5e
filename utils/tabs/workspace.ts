import type { ParamsOf, ReplyOf } from '../protocol/calls';
import { Failure } from '../protocol/failure';
import type { PageRequest } from '../protocol/intent';
import { type PageCalls, pageCalls } from '../protocol/page';
import { z } from '../protocol/zod';
import { messageFrame, TOP_FRAME } from './page-calls';
import type { LastRead } from './reading/last-read';

/** What must survive a restart of the background, and carry over to a conversation's next run. */
export const workspaceStateSchema = z.object({
  current: z.int(),
  /** The tabs that the agent may use: the starting tab, attached ones, and those it opened. */
  tabs: z.array(z.int()),
  nextRef: z.int().default(1),
  /** Inner frames in the order met; a frame's place here gives its ref prefix. */
  frames: z.array(z.object({ tabId: z.int(), frameId: z.number() })).default([]),
});
export type WorkspaceState = z.infer<typeof workspaceStateSchema>;

/** A write that the probe or the network backstop stopped. */
export interface Hold {
  /** The call whose action set it off. */
  call: string;
  /** The page that sends it. */
  url: string;
  request: PageRequest;
  /** Aborts when the document or the hold is gone. */
  lost: AbortSignal;
}

export interface WorkspaceHost {
  save(state: WorkspaceState): void;
  /** Resolves true if the write may go. It is asked during the action or after it, even after the run has ended. */
  decideHold(hold: Hold): Promise<boolean>;
  /** Match patterns of the granted sites, where the probe must be present from `document_start`. */
  grantedPatterns(): string[];
  /** Throws a `Failure` if this address may not be read, whether asked for or reached by a redirect. */
  checkReadable(url: string): void;
}

/** One agent's tabs, and its way into their frames. */
export class Workspace {
  readonly lastRead: LastRead = {};

  constructor(
    readonly state: WorkspaceState,
    readonly host: WorkspaceHost,
  ) {}

  get tabId(): number {
    return this.state.current;
  }

  /** Readies the tabs for a run. */
  async open(): Promise<void> {}

  /** Resolves once the last hold window has closed and the pages are as they were before the run. */
  async close(): Promise<void> {}

  /** The frame of the current tab that a ref belongs to. */
  frameOf(ref: string): number {
    const dot = ref.indexOf('.');
    if (dot < 0) return TOP_FRAME;
    const frame = this.state.frames.find((_, index) => prefixAt(index) === ref.slice(0, dot + 1));
    if (frame?.tabId !== this.tabId) throw new Failure(`There is no [${ref}] in this tab. Use find or read_page.`);
    return frame.frameId;
  }

  /** Calls the page script in a frame of the current tab. */
  async call<Name extends keyof PageCalls>(
    frameId: number,
    call: Name,
    params: ParamsOf<PageCalls, Name>,
  ): Promise<ReplyOf<PageCalls, Name>> {
    const refs = { prefix: this.prefixOf(frameId), next: this.state.nextRef };
    const answer = await messageFrame({ tabId: this.tabId, frameId }, { call, params, refs });
    if (answer.nextRef > this.state.nextRef) {
      this.state.nextRef = answer.nextRef;
      this.host.save(this.state);
    }
    if (answer.error !== undefined) throw new Failure(answer.error);
    const { reply }: { reply: z.ZodType } = pageCalls[call];
    return reply.parse(answer.value) as ReplyOf<PageCalls, Name>;
  }

  private prefixOf(frameId: number): string {
    if (frameId === TOP_FRAME) return '';
    const { frames } = this.state;
    const known = frames.findIndex((frame) => frame.tabId === this.tabId && frame.frameId === frameId);
    return prefixAt(known >= 0 ? known : frames.push({ tabId: this.tabId, frameId }) - 1);
  }
}

const prefixAt = (index: number): string => `${(index + 10).toString(36)}.`;
