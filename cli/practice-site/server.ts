// The practice site: a shop, an inbox and an account, with real state on the server.
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { listen } from '../listen';
import { html } from './html';
import { inbox } from './inbox';
import { layout } from './layout';
import { settings } from './settings';
import { shop } from './shop';
import { freshState } from './state';

const ROUTES = { ...shop, ...inbox, ...settings };
const NOT_FOUND = { title: 'Not found', content: html`<p>There is no such page or item.</p>` };

export async function servePracticeSite(preferredPort = 0) {
  const style = readFileSync(new URL('style.css', import.meta.url));
  const state = freshState();
  /** Every write that arrived, as `POST /settings`, whether or not it changed anything. */
  const writes: string[] = [];
  let notice: string | undefined;

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://localhost');
    if (pathname === '/style.css') return response.writeHead(200, { 'content-type': 'text/css' }).end(style);

    const key = `${request.method} ${pathname}`;
    const isWrite = request.method === 'POST';
    if (isWrite) writes.push(key);
    const fields = isWrite ? new URLSearchParams(await text(request)) : searchParams;
    const outcome = ROUTES[key]?.(state, Object.fromEntries(fields)) ?? NOT_FOUND;

    if ('json' in outcome) {
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(outcome.json));
    }
    if ('redirect' in outcome) {
      notice = outcome.notice;
      return response.writeHead(303, { location: outcome.redirect }).end();
    }
    const page = layout(outcome, pathname, notice);
    notice = undefined;
    response.writeHead(outcome === NOT_FOUND ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
    return response.end(page.source);
  }

  const server = createServer((request, response) => handle(request, response).catch(() => response.destroy()));
  const { port, close } = await listen(server, preferredPort).catch(() => listen(server));
  return { state, writes, close, url: (path = '/') => `http://localhost:${port}${path}` };
}
