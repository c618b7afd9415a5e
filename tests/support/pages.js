import { createServer } from 'node:http';
import { extname } from 'node:path';
import { text } from 'node:stream/consumers';
import { listen } from '../../cli/listen';

const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.json': 'application/json', '.svg': 'image/svg+xml' };

/**
 * Serves `routes` and records every request. A key is a path, or a method and a path (`POST /save`). A value is a
 * body, or `(request, response) => body`, which may instead answer through `response` and return nothing.
 * A write with no route is answered "ok". A lone string is the page at `/`.
 */
export async function servePages(routes) {
  const table = typeof routes === 'string' ? { '/': routes } : routes;
  const requests = [];

  const server = createServer(async (incoming, response) => {
    const { method, headers } = incoming;
    const { pathname: path, searchParams, hostname: host } = new URL(incoming.url, `http://${headers.host}`);
    if (path === '/favicon.ico') return response.writeHead(204).end();
    const body = await text(incoming).catch(() => '');
    const request = { method, host, path, query: Object.fromEntries(searchParams), headers, body };
    requests.push(request);

    const route = table[`${method} ${path}`] ?? table[path];
    response.setHeader('content-type', `${TYPES[extname(path)] ?? 'text/html'}; charset=utf-8`);
    if (route === undefined) return isWrite(request) ? response.end('ok') : response.writeHead(404).end('Not found');
    const content = typeof route === 'function' ? await route(request, response) : route;
    if (typeof content === 'string' || Buffer.isBuffer(content)) response.end(withDoctype(content));
  });

  const { port, close } = await listen(server);
  return {
    port,
    close,
    requests,
    /** The same server is a different site under each `host`. */
    url: (path = '/', host = 'localhost') => `http://${host}:${port}${path}`,
    get writes() {
      return requests.filter(isWrite);
    },
  };
}

function isWrite({ method }) {
  return !['GET', 'HEAD', 'OPTIONS'].includes(method);
}

/** Keeps a fragment of HTML out of quirks mode. */
function withDoctype(content) {
  const isFragment = typeof content === 'string' && /^\s*<(?!!doctype|\?xml|svg xmlns)/i.test(content);
  return isFragment ? `<!doctype html>${content}` : content;
}
