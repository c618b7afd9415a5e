import browser, { type Runtime } from 'webextension-polyfill';
import { Failure } from '../lib/failure';
import { within } from '../lib/waiting';
import type { z } from '../lib/zod';
import type { ParamsOf, ReplyOf } from '../protocol/calls';
import { fromPageSchema, type PageAnswer, type PageCalls, pageCalls, type RefSupply } from '../protocol/page';
import type { Claim, Notice } from '../protocol/page-probe';
import { PAGE_PORT } from '../protocol/probe-marks';

export interface FrameAddress {
  tabId: number;
  frameId: number;
}

export const TOP_FRAME = 0;

const TICK_MS = 16;
const INJECTION_PATIENCE_MS = 10_000;
const ANSWER_PATIENCE_MS = 20_000;
/** An action may settle several times, as when it opens a list, types and picks. */
const PATIENCE_MS: Partial<Record<keyof PageCalls, number>> = { inspect: 8000, act: 45_000 };

/** The document went away before it answered. It may have acted first. */
export class PageGone extends Failure {
  constructor() {
    super('The page went away before it answered.', 'Read the page again.');
  }
}

export class PageHung extends Failure {
  constructor() {
    super(
      'The page does not answer: it is stuck, or one of its own dialogs is open.',
      'Ask the user to close the dialog, or navigate to reload or leave it.',
    );
  }
}

type OnNotice = (notice: Notice, link: PageLink) => void;

/** A connection to the page script in one document. It ends with the document, so nothing sent reaches another. */
export class PageLink {
  url = '';
  origin = '';
  recurring: string[] = [];
  private readonly ending = new AbortController();
  private readonly waiting = new Map<number, (answer: PageAnswer | undefined) => void>();
  private readonly port: Runtime.Port;
  private nextId = 0;
  private ticker?: ReturnType<typeof setInterval>;

  static async connect(address: FrameAddress, onNotice: OnNotice, claim: Claim): Promise<PageLink> {
    const injection = { target: { tabId: address.tabId, frameIds: [address.frameId] }, injectImmediately: true };
    const injected = Promise.all([
      browser.scripting.executeScript({ ...injection, files: ['/probe.js'], world: 'MAIN' }),
      browser.scripting.executeScript({ ...injection, files: ['/page.js'] }),
    ]);
    if (!(await within(INJECTION_PATIENCE_MS, injected))) throw new PageHung();
    const link = new PageLink(address, onNotice);
    try {
      return Object.assign(link, await link.call('claim', claim));
    } catch (error) {
      link.close();
      throw error;
    }
  }

  private constructor(
    readonly address: FrameAddress,
    onNotice: OnNotice,
  ) {
    this.port = browser.tabs.connect(address.tabId, { name: PAGE_PORT, frameId: address.frameId });
    this.port.onMessage.addListener((received) => {
      const { data } = fromPageSchema.safeParse(received);
      if (!data) return;
      if ('notice' in data) onNotice(data.notice, this);
      else this.waiting.get(data.id)?.(data);
    });
    this.port.onDisconnect.addListener(() => {
      // Chrome logs an error unless this is read.
      void browser.runtime.lastError;
      this.close();
    });
  }

  /** Aborts when the document, or the connection to it, is gone. */
  get lost(): AbortSignal {
    return this.ending.signal;
  }

  /** Sends a call exactly once. `refs.next` is advanced past the refs that the page has used. */
  async call<Name extends keyof PageCalls>(
    call: Name,
    params: ParamsOf<PageCalls, Name>,
    refs?: RefSupply,
  ): Promise<ReplyOf<PageCalls, Name>> {
    if (this.lost.aborted) throw new PageGone();
    const id = this.nextId++;
    const answered = new Promise<PageAnswer | undefined>((resolve) => this.waiting.set(id, resolve));
    this.post({ id, call, params, refs });
    this.ticker ??= setInterval(() => this.post('tick'), TICK_MS);
    const answer = await within(PATIENCE_MS[call] ?? ANSWER_PATIENCE_MS, answered);
    this.forget(id);

    if (!answer) throw this.lost.aborted ? new PageGone() : new PageHung();
    if (refs) refs.next = Math.max(refs.next, answer.nextRef);
    if (answer.error !== undefined) throw new Failure(answer.error, answer.advice);
    const { reply }: { reply: z.ZodType } = pageCalls[call];
    return reply.parse(answer.value) as ReplyOf<PageCalls, Name>;
  }

  close(): void {
    this.ending.abort();
    this.port.disconnect();
    for (const resolve of this.waiting.values()) resolve(undefined);
  }

  private post(message: unknown): void {
    try {
      this.port.postMessage(message);
    } catch {
      this.close();
    }
  }

  private forget(id: number): void {
    this.waiting.delete(id);
    if (this.waiting.size > 0) return;
    clearInterval(this.ticker);
    this.ticker = undefined;
  }
}
