import http from 'node:http';
import https from 'node:https';
import { pipeline } from 'node:stream';
import { listen } from '../../cli/listen';

const REACHABLE_HOSTS = ['localhost', '127.0.0.1'];

/** The base URL at which a browser that is off the network reaches the model's server. */
export async function reachModel(baseUrl) {
  if (!baseUrl || REACHABLE_HOSTS.includes(new URL(baseUrl).hostname)) return { baseUrl, close: async () => {} };
  return forwardTo(baseUrl);
}

/** Passes requests from loopback to that one origin, and streams its replies back. It sets no time limit. */
export async function forwardTo(baseUrl) {
  const target = new URL(baseUrl);
  const { request } = target.protocol === 'https:' ? https : http;
  const server = http.createServer((incoming, response) => {
    const { method, url: path, headers } = incoming;
    const outgoing = request(target.origin, { method, path, headers: { ...headers, host: target.host } }, (reply) => {
      response.writeHead(reply.statusCode, reply.headers);
      pipeline(reply, response, () => {});
    });
    outgoing.on('error', (error) => {
      if (response.destroyed) return;
      console.error(`The model's server at ${target.origin} failed: ${error.message}`);
      response.destroy();
    });
    response.on('close', () => outgoing.destroy());
    incoming.pipe(outgoing);
  });
  const { port, close } = await listen(server);
  return { baseUrl: `http://127.0.0.1:${port}${target.pathname}${target.search}`, close };
}
