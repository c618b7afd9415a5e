import { EventEmitter, on, once } from 'node:events';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../utils/lib/failure';
import { LineReader } from '../../utils/lib/lines';
import { parseJson } from '../../utils/lib/text';
import { type ClientReply, type ClientRequest, replyLineSchema } from '../../utils/protocol/clients';
import type { Update } from '../../utils/protocol/updates';
import type { BrowserName } from '../browser/engine';
import { FollowedConversation } from '../common/followed-conversation';
import { DOCTOR } from '../common/names';
import type { Link } from './link';
import { connectToHost } from './sockets';

/** A background that has died is woken by its alarm within 45 s. */
const COMEBACK_MS = 55_000;
const RETRY_MS = 250;

const LOST =
  'The connection to the browser was lost, as when it closes or restarts Errand. What was under way may or may not ' +
  'have happened: look at the page before you repeat it.';
const OTHER_VERSION = `The extension and this command do not understand each other. "${DOCTOR}" compares their versions.`;
const GONE =
  'The browser that this program was using has closed, or has "Other agents" turned off. Open it again. To use ' +
  'another browser or profile, restart this program.';
const noneRunning = (browser = 'browser') =>
  `No running ${browser} has Errand with "Other agents" turned on in its Settings. "${DOCTOR}" says what is missing.`;

export class NoBrowser extends Failure {}

/**
 * Gives a function that opens links to the user's running browser. Just after one broke, it waits for the host to be
 * back. All go to the same browser profile, since another has other logins.
 */
export function linksToRunningBrowser(browser: BrowserName | undefined, closed?: AbortSignal): () => Promise<Link> {
  let patientUntil = 0;
  let owner: string | undefined;
  return async () => {
    for (;;) {
      const host = await connectToHost(owner ?? browser);
      if (host) {
        owner = host.owner;
        host.socket.once('close', () => {
          patientUntil = Date.now() + COMEBACK_MS;
        });
        return new SocketLink(host.socket);
      }
      if (Date.now() > patientUntil || closed?.aborted) throw new NoBrowser(owner ? GONE : noneRunning(browser));
      await sleep(RETRY_MS);
    }
  };
}

class SocketLink implements Link {
  readonly #replies = new EventEmitter<Record<string, [ClientReply]>>();
  readonly #updates = new EventEmitter<Record<string, [Update]>>();
  readonly #broken = new AbortController();
  #nextId = 1;

  constructor(private readonly socket: Socket) {
    const lines = new LineReader();
    socket.setEncoding('utf8').on('data', (text: string) => {
      for (const line of lines.add(text)) this.#receive(line);
    });
    for (const event of ['error', 'close']) socket.on(event, () => this.#broken.abort(new Failure(LOST)));
  }

  get isOpen(): boolean {
    return !this.#broken.signal.aborted;
  }

  async send(request: ClientRequest): Promise<ClientReply> {
    const id = this.#nextId++;
    const { signal } = this.#broken;
    this.socket.write(`${JSON.stringify({ id, request })}\n`);
    const [reply] = await once(this.#replies, String(id), { signal }).catch(() => Promise.reject(signal.reason));
    return reply;
  }

  follow(id: string, watch: () => Promise<unknown>): FollowedConversation {
    const [updates, broken] = [this.#updates, this.#broken.signal];
    return new FollowedConversation(id, async function* (closed) {
      try {
        const incoming = on(updates, id, { signal: AbortSignal.any([broken, closed]) });
        await watch();
        for await (const [update] of incoming) yield update;
      } catch (error) {
        throw broken.aborted ? broken.reason : error;
      }
    });
  }

  async close(): Promise<void> {
    this.socket.destroy();
  }

  #receive(line: string): void {
    const { data } = replyLineSchema.safeParse(parseJson(line));
    if (!data) {
      this.#broken.abort(new Failure(OTHER_VERSION));
      this.socket.destroy();
    } else if ('reply' in data) this.#replies.emit(String(data.id), data.reply);
    else this.#updates.emit(data.conversation, data.update);
  }
}
