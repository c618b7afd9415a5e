import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { listen } from '../../../cli/listen';
import { connectModel } from '../../../utils/models/connect';
import { presetOf } from '../../../utils/models/presets';
import { eventStream } from '../../support/model-streams.js';

const object = (properties, required) => ({ type: 'object', properties, required });
const string = { type: 'string' };
const field = object({ ref: string, value: string }, ['ref', 'value']);

export const TOOLS = [
  { name: 'click', description: 'Clicks.', parameters: object({ ref: string }, ['ref']) },
  {
    name: 'fill',
    description: 'Fills.',
    parameters: object({ fields: { type: 'array', items: field }, submit: { type: 'boolean' } }, ['fields']),
  },
  { name: 'read_page', description: 'Reads.', parameters: object({ scope: { ...string, enum: ['view', 'page'] } }) },
  { name: 'wait', description: 'Waits.', parameters: object({ seconds: { type: 'number' } }) },
];

export const TASK = { role: 'user', text: 'Press the button.' };
export const IMAGE = { id: 'shot', name: 'shot.png', type: 'image/png', size: 3 };
export const BLOBS = { get: async () => new Blob(['png']) };

/**
 * A server on loopback, until the test ends. `answer(request, number)` gives a list of stream events, or
 * `{ status, headers, body }`, or nothing after writing to `request.response` itself.
 */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { url: path, method, headers } = incoming;
    const request = { path, method, headers, response, body: JSON.parse((await text(incoming)) || 'null') };
    const reply = await answer(request, requests.push(request));
    if (Array.isArray(reply)) response.writeHead(200, { 'content-type': 'text/event-stream' }).end(eventStream(reply));
    else if (reply) {
      response.writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers });
      response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
    }
  });
  const { port, close } = await listen(server);
  onTestFinished(close);
  return { requests, close, origin: `http://127.0.0.1:${port}` };
}

/** For a server that is asked for its models first, and has no list. */
export const unlisted = (answer) => {
  let number = 0;
  return (request) => (request.method === 'GET' ? reject('Not found', 404) : answer(request, ++number));
};

/** Gives the answers in turn, and the last one from then on. */
export const inTurn =
  (...answers) =>
  (_request, number) =>
    answers[number - 1] ?? answers.at(-1);

export const reject = (message, status = 400, more = {}) => ({ status, body: { error: { message, ...more } } });

export function profileAt({ origin }, { provider = 'custom', ...overrides } = {}) {
  const { protocol } = presetOf({ provider });
  return { id: 'test', name: 'Test', provider, protocol, baseUrl: `${origin}/v1`, model: 'a-model', ...overrides };
}

/** A provider's preset, pointed at a server of the test's own. */
export async function talkTo(answer, { key, ...overrides } = {}) {
  const server = await serve(answer);
  const model = await connectModel(profileAt(server, overrides), key, BLOBS);
  const progress = [];
  /** The usage of each request that was billed and gave no reply. */
  const discarded = [];
  const meter = { admit: () => ({ keep() {}, discard: (usage) => usage && discarded.push(usage) }) };
  const ask = (messages = [TASK], signal = new AbortController().signal, tools = TOOLS) =>
    model.reply({ instructions: 'Be useful.', tools, messages }, signal, (update) => progress.push(update), meter);
  return { ...server, model, progress, discarded, ask };
}

/** The history after a reply whose calls all succeeded. */
export function after({ text, calls, opaque }, history = [TASK], images = []) {
  const results = calls.map(({ id, name }) => ({ role: 'tool', call: id, name, text: 'Done.', failed: false, images }));
  return [...history, { role: 'assistant', text, calls, opaque }, ...results];
}

export const meaning = ({ calls }) => calls.map((call) => [call.name, JSON.parse(call.arguments)]);
