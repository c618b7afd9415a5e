// Both ends of the line to the offscreen page. A broadcast channel carries bytes, and reaches only our own pages.
import browser from 'webextension-polyfill';
import { Failure, messageOf } from '../lib/failure';
import { ignore, within } from '../lib/waiting';
import { z } from '../lib/zod';

const PAGE = '/offscreen.html';
const CHANNEL = 'offscreen';
const PARSING_PATIENCE_MS = 60_000;

const requestSchema = z.object({ bytes: z.instanceof(Uint8Array) });
const answerSchema = z.union([z.object({ pages: z.array(z.array(z.string())) }), z.object({ error: z.string() })]);

interface Offscreen {
  createDocument(options: { url: string; reasons: string[]; justification: string }): Promise<void>;
  closeDocument(): Promise<void>;
}

export function servePdfs(readPages: (bytes: Uint8Array) => Promise<string[][]>): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = async ({ data }) => {
    try {
      channel.postMessage({ pages: await readPages(requestSchema.parse(data).bytes) });
    } catch (error) {
      channel.postMessage({ error: messageOf(error) });
    }
  };
}

/** The lines of each page. Chrome allows one offscreen page, so runs take turns. */
export function parsePdf(bytes: Uint8Array): Promise<string[][]> {
  return navigator.locks.request(CHANNEL, async () => {
    const close = await openPage();
    const channel = new BroadcastChannel(CHANNEL);
    try {
      const answered = new Promise<MessageEvent>((resolve) => channel.addEventListener('message', resolve));
      channel.postMessage({ bytes });
      const message = await within(PARSING_PATIENCE_MS, answered);
      if (!message) throw new Failure('It takes too long to parse.');
      const answer = answerSchema.parse(message.data);
      if ('error' in answer) throw new Failure(answer.error);
      return answer.pages;
    } finally {
      channel.close();
      await close();
    }
  });
}

/** Firefox has no offscreen API, but its background is a page that can hold a frame. */
async function openPage(): Promise<() => unknown> {
  const { offscreen } = (globalThis as { chrome?: { offscreen?: Offscreen } }).chrome ?? {};
  if (offscreen) {
    // A background that was killed while reading leaves its page open.
    await offscreen.closeDocument().catch(ignore);
    await offscreen.createDocument({ url: PAGE, reasons: ['DOM_PARSER'], justification: 'Read the text of a PDF' });
    return () => offscreen.closeDocument();
  }
  const frame = Object.assign(document.createElement('iframe'), { src: browser.runtime.getURL(PAGE) });
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
  return () => frame.remove();
}
