// All traffic to a model server. The openai SDK carries every protocol: they differ only in paths, headers and bodies.

import OpenAI, { type APIPromise } from 'openai';
import { msg } from '../i18n/messages';
import { Failure } from '../lib/failure';
import { isRecord, parseJson } from '../lib/text';
import type { Profile } from '../protocol/profiles';
import { Runaway } from './calls/runaway';
import { brokenStream, ServerError, Stall, Transient, Unreachable } from './errors';
import { eventsOf } from './event-stream';
import { presetOf, tidyAddress } from './presets';
import type { Exchange } from './wires/wire';

type Send = (client: OpenAI, options: { signal: AbortSignal }) => APIPromise<unknown>;

export interface Endpoint {
  baseUrl: string;
  /** Yields each event's parsed data, and the end marker as the string `[DONE]`. */
  stream(exchange: Pick<Exchange, 'signal' | 'patienceMs'>, send: Send): AsyncGenerator<unknown>;
  /** Gets `path`, or posts `body` to it. A path that starts with `../` leaves the base URL's version. */
  json(path: string, options?: { body?: object; timeoutMs?: number }): Promise<unknown>;
}

/** Keep-alive bytes can go on for ever. */
const LONGEST_REPLY_MS = 20 * 60_000;

/** The SDK's own errors keep only the body's `error` key, and servers also send arrays and bare messages. */
class Client extends OpenAI {
  protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
    return new OpenAI.APIError(status, { body: body ?? text }, undefined, headers);
  }
}

function headersFor({ protocol, provider }: Profile, key: string | undefined): Record<string, string | null> {
  if (protocol === 'anthropic') {
    return {
      Authorization: null,
      'x-api-key': key ?? null,
      'anthropic-version': '2023-06-01',
      'anthropic-dangerous-direct-browser-access': 'true',
    };
  }
  if (provider === 'azure') return { Authorization: null, 'api-key': key ?? null };
  return key ? {} : { Authorization: null };
}

/** Sends no cookies, and follows no redirect, which would take the key along. */
const plainFetch: typeof fetch = (url, init) => fetch(url, { ...init, credentials: 'omit', redirect: 'manual' });

/** Nothing tells whether an unknown server wants `/v1`, so on a 404 this tries the other form and keeps what works. */
function fetchEitherVersion(baseUrl: string): typeof fetch {
  let bases = [baseUrl, baseUrl.endsWith('/v1') ? baseUrl.slice(0, -'/v1'.length) : `${baseUrl}/v1`];
  return async (url, init) => {
    const [usual = baseUrl, other = baseUrl] = bases;
    const fetchAt = (base: string) =>
      plainFetch(
        String(url).replace(baseUrl, () => base),
        init,
      );
    const response = await fetchAt(usual);
    if (response.status !== 404 || /model/i.test(await response.clone().text())) return response;
    const second = await fetchAt(other);
    if (second.status !== 404) bases = [other, usual];
    return second;
  };
}

function parseEvent(text: string): unknown {
  const data = text === '[DONE]' ? text : parseJson(text);
  if (data === undefined) throw brokenStream();
  if (isRecord(data) && (data.error || data.type === 'error')) throw new ServerError(data);
  return data;
}

export function openEndpoint(profile: Profile, key: string | undefined): Endpoint {
  const address = new URL(tidyAddress(profile.baseUrl));
  const baseUrl = address.origin + address.pathname;
  const client = new Client({
    baseURL: baseUrl,
    defaultQuery: Object.fromEntries(address.searchParams),
    apiKey: key ?? 'none',
    defaultHeaders: headersFor(profile, key),
    dangerouslyAllowBrowser: true,
    maxRetries: 0,
    timeout: LONGEST_REPLY_MS,
    fetch: presetOf(profile).kind === 'custom' ? fetchEitherVersion(baseUrl) : plainFetch,
  });

  function translate(error: unknown): Error {
    if (error instanceof OpenAI.APIConnectionError) return new Unreachable(baseUrl);
    if (error instanceof OpenAI.APIError) return new ServerError(error.error?.body, error.status, error.headers);
    const isOurs = error instanceof Failure || error instanceof ServerError || error instanceof Runaway;
    return isOurs ? error : brokenStream();
  }

  return {
    baseUrl,
    async *stream({ signal, patienceMs }, send) {
      const controller = new AbortController();
      const giveUp = (reason: Failure, ms: number) => setTimeout(() => controller.abort(reason), ms);
      const deadline = giveUp(new Transient(msg('replyEndless')), LONGEST_REPLY_MS);
      // Before its first byte, a server may be queueing the request or loading the model.
      let silence = giveUp(new Stall(patienceMs * 2), patienceMs * 2);
      const onBytes = () => {
        clearTimeout(silence);
        silence = giveUp(new Stall(patienceMs), patienceMs);
      };
      const either = AbortSignal.any([signal, controller.signal]);
      try {
        const response = await send(client, { signal: either }).asResponse();
        for await (const text of eventsOf(response, onBytes, either)) yield parseEvent(text);
      } catch (error) {
        either.throwIfAborted();
        throw translate(error);
      } finally {
        clearTimeout(silence);
        clearTimeout(deadline);
        controller.abort();
      }
    },
    async json(path, { body, timeoutMs = 10_000 } = {}) {
      const url = new URL(path, `${baseUrl}/`).href;
      try {
        return await client.request({ method: body ? 'post' : 'get', path: url, body, timeout: timeoutMs });
      } catch (error) {
        throw translate(error);
      }
    },
  };
}
