import browser from 'webextension-polyfill';
import type { Handlers } from '../protocol/calls';
import { messageOf } from '../protocol/failure';
import type { PageAnswer, PageCalls, PageMessage, RefSupply } from '../protocol/page';

/** Answers the background's calls in this frame. Returns a function that stops answering. */
export function serve(handlers: Handlers<PageCalls>, supply: RefSupply): () => void {
  async function answer({ call, params, refs }: PageMessage): Promise<PageAnswer> {
    supply.prefix = refs.prefix;
    supply.next = Math.max(supply.next, refs.next);
    try {
      const value = await (handlers[call] as (params: unknown) => unknown)(params);
      return { value, nextRef: supply.next };
    } catch (error) {
      return { error: messageOf(error), nextRef: supply.next };
    }
  }
  const listener = (message: unknown) => answer(message as PageMessage);
  browser.runtime.onMessage.addListener(listener);
  return () => browser.runtime.onMessage.removeListener(listener);
}
