import browser, { type Runtime } from 'webextension-polyfill';
import { messageOf } from '../../lib/failure';
import { LineReader, piecesOf } from '../../lib/lines';
import { serialQueue } from '../../lib/serial-queue';
import { ignore, within } from '../../lib/waiting';
import {
  type ClientReply,
  type ClientsView,
  hostMessageSchema,
  MAX_REQUEST_LENGTH,
  NATIVE_HOST,
  type Piece,
  type ReplyLine,
  requestLineSchema,
} from '../../protocol/clients';
import type { Update } from '../../protocol/updates';
import { announceChange } from '../../store/record';

export const CLIENTS_ALARM = 'clients';
/** Longer than the 30 s after which an idle background ends. */
const ALARM_MINUTES = 0.75;
const START_PATIENCE_MS = 20_000;
/** Well within what either browser passes to a host in one message. */
const LONGEST_PIECE = 1_000_000;

export interface Connection {
  /** Never rejects. */
  handle(request: unknown): Promise<ClientReply>;
  close(): Promise<void>;
}

type LinkState = Omit<ClientsView, 'allowed'>;
type Accept = (onUpdate: (conversation: string, update: Update) => void) => Connection;

/** Keeps the native host running while the user grants the permission for it, and serves the clients that it relays. */
export class NativeLink {
  private port: Runtime.Port | undefined;
  private state: LinkState = { isOn: false };
  private readonly connections = new Map<number, Connection & { lines: LineReader }>();
  private readonly inTurn = serialQueue();

  constructor(
    private readonly accept: Accept,
    private readonly installId: () => Promise<string>,
  ) {}

  /** Starts or ends the host, to match the permission. */
  update(): Promise<LinkState> {
    return this.inTurn(async () => {
      const state = await this.matchPermission();
      // An open Settings page shows it.
      if (JSON.stringify(state) !== JSON.stringify(this.state)) announceChange();
      this.state = state;
      return state;
    });
  }

  private async matchPermission(): Promise<LinkState> {
    const isOn = await browser.permissions.contains({ permissions: ['nativeMessaging'] });
    if (!isOn) {
      this.hangUp();
      await browser.alarms.clear(CLIENTS_ALARM);
      return { isOn };
    }
    // No client can wake a background that has died, or tell it that the host is installed now.
    await browser.alarms.create(CLIENTS_ALARM, { periodInMinutes: ALARM_MINUTES });
    // Chrome gives the function only to a background that starts after the grant. Reloading the extension would
    // close its pages and cut off its runs, so this one is left to end when idle, and the alarm starts the next.
    if (!('connectNative' in browser.runtime)) return { isOn, isStarting: true };
    const problem = this.port ? undefined : await this.start().then(ignore, messageOf);
    return { isOn, problem };
  }

  private async start(): Promise<void> {
    const installId = await this.installId();
    const port = browser.runtime.connectNative(NATIVE_HOST);
    const { promise: listening, resolve, reject } = Promise.withResolvers<true>();
    this.port = port;
    port.onMessage.addListener((received: unknown) => {
      const message = hostMessageSchema.parse(received);
      if ('isListening' in message) resolve(true);
      else if ('problem' in message) reject(new Error(message.problem));
      else if (message.text === undefined) this.drop(message.connection);
      else this.receive(port, message.connection, message.text);
    });
    port.onDisconnect.addListener(() => {
      // Firefox gives the cause on the port, and Chrome on the runtime.
      reject(new Error((port.error ?? browser.runtime.lastError)?.message ?? 'The host has exited.'));
      if (this.port === port) this.hangUp();
    });
    port.postMessage({ installId });
    if (!(await within(START_PATIENCE_MS, listening))) {
      this.hangUp();
      throw new Error('The host does not answer.');
    }
  }

  private hangUp(): void {
    this.port?.disconnect();
    this.port = undefined;
    for (const id of [...this.connections.keys()]) this.drop(id);
  }

  private drop(id: number): void {
    this.connections.get(id)?.close().catch(console.error);
    this.connections.delete(id);
  }

  private receive(port: Runtime.Port, id: number, text: string): void {
    const post = (piece: Piece) => this.port === port && port.postMessage(piece);
    const send = (message: ReplyLine) => {
      const line = `${JSON.stringify(message)}\n`;
      for (const piece of piecesOf(line, LONGEST_PIECE)) post({ connection: id, text: piece });
    };
    const connection = this.connections.get(id) ?? {
      ...this.accept((conversation, update) => send({ conversation, update })),
      lines: new LineReader(MAX_REQUEST_LENGTH),
    };
    this.connections.set(id, connection);
    try {
      for (const line of connection.lines.add(text)) {
        const { id, request } = requestLineSchema.parse(JSON.parse(line));
        void connection.handle(request).then((reply) => send({ id, reply }));
      }
    } catch {
      // It does not speak our protocol.
      this.drop(id);
      post({ connection: id });
    }
  }
}
