import type { Runtime } from 'webextension-polyfill';
import { Failure, messageOf } from '../lib/failure';
import type { Handlers } from '../protocol/calls';
import type { FromPage, PageCalls, PageRequestMessage, RefSupply, ToPage } from '../protocol/page';
import type { Notice } from '../protocol/page-probe';
import { PAGE_PORT } from '../protocol/probe-marks';
import { extension } from './dom/extension';

/** One workspace's connection to this frame. A run that is closing and its follow-up each have their own. */
export interface Client {
  notify(notice: Notice): void;
}

export interface Service {
  handlersFor(client: Client): Handlers<PageCalls>;
  onTick(): void;
  onDisconnect(client: Client): void;
}

/** Answers the background's calls in this frame. Returns a function that stops answering. */
export function serve(service: Service, supply: RefSupply): () => void {
  const ports = new Set<Runtime.Port>();

  async function answer(handlers: Handlers<PageCalls>, { id, call, params, refs }: PageRequestMessage) {
    if (refs) Object.assign(supply, { prefix: refs.prefix, next: Math.max(supply.next, refs.next) });
    try {
      const value = await (handlers[call] as (params: unknown) => unknown)(params);
      return { id, value, nextRef: supply.next };
    } catch (error) {
      const { fact, advice } = error instanceof Failure ? error : new Failure(messageOf(error));
      return { id, error: fact, advice, nextRef: supply.next };
    }
  }

  function accept(port: Runtime.Port): void {
    if (port.name !== PAGE_PORT) return;
    const post = (message: FromPage) => ports.has(port) && port.postMessage(message);
    const client: Client = { notify: (notice) => post({ notice }) };
    const handlers = service.handlersFor(client);
    ports.add(port);
    port.onMessage.addListener((received) => {
      const message = received as ToPage;
      if (message === 'tick') service.onTick();
      else answer(handlers, message).then(post);
    });
    port.onDisconnect.addListener(() => {
      ports.delete(port);
      service.onDisconnect(client);
    });
  }

  extension().runtime.onConnect.addListener(accept);
  return () => {
    extension().runtime.onConnect.removeListener(accept);
    for (const port of ports) port.disconnect();
    ports.clear();
  };
}
