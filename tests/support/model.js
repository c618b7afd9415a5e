// A scripted Chat Completions server. It proves the machinery, never that a real model would succeed.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from '../../cli/listen';
import { ModelRequest } from './model-request.js';
import { faultOf } from './model-rules.js';
import { waitFor } from './wait.js';

const MODEL = 'scripted';

/**
 * `script(request)` gives each reply. Without a script, a request waits until the test calls its `reply`.
 * A reply is `{ say, calls: [[name, args], …], usage, stall }`, where the stream stalls half-way until the promise
 * `stall` settles, or `{ status, error }`. With `key`, any other key is refused.
 */
export async function serveModel({ script, key } = {}) {
  const requests = [];
  const waiting = new Set();
  /** Malformed requests and errors in the script. A test must end with none. */
  const faults = [];

  async function complete(incoming, response) {
    const request = new ModelRequest(await json(incoming), incoming.headers);
    const fault = faultOf(request.body);
    if (fault) throw new Error(fault);
    requests.push(request);
    request.reply = (reply) => {
      waiting.delete(request);
      return respond(request, reply, response);
    };
    response.on('close', () => waiting.delete(request));
    if (model.script) request.reply(await model.script(request));
    else waiting.add(request);
  }

  const server = createServer((incoming, response) => {
    // Like most local servers, it lets no web origin in.
    if (incoming.method === 'OPTIONS') return refuse(response, 403, 'No other origin is allowed.');
    if (model.key && incoming.headers.authorization !== `Bearer ${model.key}`) {
      return refuse(response, 401, 'Incorrect API key provided.');
    }
    if (incoming.url === '/v1/models') return send(response, 200, { object: 'list', data: [{ id: MODEL }] });
    if (incoming.url !== '/v1/chat/completions') return refuse(response, 404, 'Not found.');
    complete(incoming, response).catch((error) => {
      if (!incoming.complete) return;
      faults.push(error.message);
      refuse(response, 400, error.message);
    });
  });

  const { port, close } = await listen(server);
  const baseUrl = `http://127.0.0.1:${port}/v1`;
  const model = {
    script,
    key,
    baseUrl,
    profile: { id: MODEL, name: 'Scripted', provider: 'custom', protocol: 'chat', baseUrl, model: MODEL },
    requests,
    waiting,
    faults,
    close,
    /** The oldest request that has no reply yet. */
    next: () =>
      waitFor(
        () => [...waiting][0],
        () => `a request to the model. ${faults}`,
      ),
  };
  return model;
}

/** A script that gives these replies in turn. Each is a reply, a lone call, or a function of the request that gives one. */
export function inTurn(...steps) {
  return async (request) => {
    const step = steps[request.turn];
    if (!step) throw new Error(`The script has no reply ${request.turn + 1}. The model saw:\n${request.news}`);
    const reply = typeof step === 'function' ? await step(request) : step;
    return Array.isArray(reply) ? { calls: [reply] } : reply;
  };
}

/** Starts the answer, and returns the ids of its calls. */
function respond(request, { say = '', calls = [], usage, stall, status, error }, response) {
  if (status) {
    refuse(response, status, error);
    return [];
  }
  const toolCalls = calls.map(([name, args = {}]) => ({
    id: `call_${randomUUID().slice(0, 8)}`,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  }));
  const message = { role: 'assistant', content: say, tool_calls: calls.length > 0 ? toolCalls : undefined };
  const choice = { index: 0, message, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' };
  const counts = usage ?? { prompt_tokens: tokensIn(request.body), completion_tokens: tokensIn(message) };
  if (request.body.stream) stream(response, choice, request.body.stream_options?.include_usage && counts, stall);
  else send(response, 200, { id: 'chatcmpl-1', object: 'chat.completion', choices: [choice], usage: counts });
  return toolCalls.map(({ id }) => id);
}

async function stream(response, { message, finish_reason }, usage, stall) {
  const write = (chunk) => {
    const data = { id: 'chatcmpl-1', object: 'chat.completion.chunk', model: MODEL, ...chunk };
    response.write(`data: ${JSON.stringify(data)}\n\n`);
  };
  const writeDelta = (delta, reason = null) => write({ choices: [{ index: 0, delta, finish_reason: reason }] });

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const [opening, rest] = halves(message.content);
  writeDelta({ role: 'assistant', content: opening });
  await stall;
  writeDelta({ content: rest });
  for (const [index, call] of (message.tool_calls ?? []).entries()) {
    writeDelta({ tool_calls: [{ index, ...call, function: { name: call.function.name, arguments: '' } }] });
    for (const part of halves(call.function.arguments)) {
      writeDelta({ tool_calls: [{ index, function: { arguments: part } }] });
    }
  }
  writeDelta({}, finish_reason);
  if (usage) write({ choices: [], usage });
  response.end('data: [DONE]\n\n');
}

function halves(text) {
  const middle = Math.ceil(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)];
}

function tokensIn(value) {
  return Math.ceil(JSON.stringify(value).length / 4);
}

function refuse(response, status, message) {
  send(response, status, { error: { message, type: 'invalid_request_error' } });
}

function send(response, status, body) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
