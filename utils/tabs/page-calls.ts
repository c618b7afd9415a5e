import browser from 'webextension-polyfill';
import { Failure } from '../protocol/failure';
import { type PageAnswer, type PageMessage, pageAnswerSchema } from '../protocol/page';

export interface FrameAddress {
  tabId: number;
  frameId: number;
}

export const TOP_FRAME = 0;

/** Sends a message to a frame's page script, injecting the script if it is not there yet. */
export async function messageFrame({ tabId, frameId }: FrameAddress, message: PageMessage): Promise<PageAnswer> {
  const send = () => browser.tabs.sendMessage(tabId, message, { frameId });
  let answer = await send().catch(ignoreMissingScript);
  if (answer === undefined) {
    await browser.scripting.executeScript({
      target: { tabId, frameIds: [frameId] },
      files: ['/page.js'],
      injectImmediately: true,
    });
    answer = await send();
  }
  if (answer === undefined) throw new Failure('The page went away before it answered.');
  return pageAnswerSchema.parse(answer);
}

// Any other error may have come after the page acted, so sending again could act twice.
function ignoreMissingScript(error: unknown): undefined {
  if (error instanceof Error && error.message.includes('Receiving end does not exist')) return undefined;
  throw error;
}
