// Both ends of the line to the offscreen page. A broadcast channel carries bytes, and reaches only our own pages.
import browser from 'webextension-polyfill';
import { Failure, messageOf } from '../lib/failure';
import { serialQueue } from '../lib/serial-queue';
import { ignore, within } from '../lib/waiting';
import { z } from '../lib/zod';
import type { Handlers, ParamsOf, ReplyOf } from '../protocol/calls';
import { type OffscreenCalls, offscreenCalls } from '../protocol/offscreen';

const PAGE = '/offscreen.html';
const CHANNEL = 'offscreen';
const PATIENCE_MS = 60_000;

const requestSchema = z.object({ answerOn: z.string(), call: z.keyof(z.object(offscreenCalls)), params: z.unknown() });
const answerSchema = z.union([z.object({ error: z.string() }), z.object({ value: z.unknown() })]);

interface Offscreen {
  createDocument(options: { url: string; reasons: string[]; justification: string }): Promise<void>;
  closeDocument(): Promise<void>;
}

export function serveOffscreen(handlers: Handlers<OffscreenCalls>): void {
  new BroadcastChannel(CHANNEL).onmessage = async ({ data }) => {
    const { answerOn, call, params } = requestSchema.parse(data);
    const channel = new BroadcastChannel(answerOn);
    try {
      const handle = handlers[call] as (params: unknown) => unknown;
      channel.postMessage({ value: await handle(offscreenCalls[call].params.parse(params)) });
    } catch (error) {
      channel.postMessage({ error: messageOf(error) });
    }
    channel.close();
  };
}

export function callOffscreen<Name extends keyof OffscreenCalls>(
  call: Name,
  params: ParamsOf<OffscreenCalls, Name>,
): Promise<ReplyOf<OffscreenCalls, Name>> {
  return withOffscreenPage(async () => {
    const [requests, answers] = [new BroadcastChannel(CHANNEL), new BroadcastChannel(crypto.randomUUID())];
    try {
      const answered = new Promise<MessageEvent>((resolve) => answers.addEventListener('message', resolve));
      requests.postMessage({ answerOn: answers.name, call, params });
      const message = await within(PATIENCE_MS, answered);
      if (!message) throw new Failure(`It takes over ${PATIENCE_MS / 1000} seconds.`);
      const answer = answerSchema.parse(message.data);
      if ('error' in answer) throw new Failure(answer.error);
      const { reply }: { reply: z.ZodType } = offscreenCalls[call];
      return reply.parse(answer.value) as ReplyOf<OffscreenCalls, Name>;
    } finally {
      requests.close();
      answers.close();
    }
  });
}

const inTurn = serialQueue();
let users = 0;
let closePage: (() => unknown) | undefined;

/** Chrome allows one offscreen page, so all share it, and the last to finish closes it. */
export async function withOffscreenPage<Value>(work: () => Promise<Value>): Promise<Value> {
  users++;
  try {
    await inTurn(async () => {
      closePage ??= await openPage();
    });
    return await work();
  } finally {
    users--;
    await inTurn(async () => {
      if (users > 0) return;
      const close = closePage;
      closePage = undefined;
      await close?.();
    });
  }
}

/** Firefox has no offscreen API, but its background is a page that can hold a frame. */
async function openPage(): Promise<() => unknown> {
  const { offscreen } = (globalThis as { chrome?: { offscreen?: Offscreen } }).chrome ?? {};
  if (offscreen) {
    // A background that was killed meanwhile leaves its page open.
    await offscreen.closeDocument().catch(ignore);
    const justification = 'Read and write files, and run scripts in a sandbox';
    await offscreen.createDocument({ url: PAGE, reasons: ['DOM_PARSER', 'IFRAME_SCRIPTING'], justification });
    return () => offscreen.closeDocument().catch(ignore);
  }
  const frame = Object.assign(document.createElement('iframe'), { src: browser.runtime.getURL(PAGE) });
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
  return () => frame.remove();
}
