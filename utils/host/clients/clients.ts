import { describeRefusal, IN_PLAIN_WORDS } from '../../i18n/faults';
import { asMessage, explain, msg } from '../../i18n/messages';
import { clientOf, isRunning } from '../../journal/runs';
import { done } from '../../lib/replies';
import { z } from '../../lib/zod';
import type { Handlers } from '../../protocol/calls';
import { type ClientReply, type clientAdminCommands, clientRequestSchema } from '../../protocol/clients';
import type { ClientServices } from './call-conversation';
import { type Connection, NativeLink } from './native-link';
import { ClientSession, type SessionOptions } from './session';

/** The outside clients: those that come through the native host, and the one that the browser was launched for. */
export class Clients {
  readonly link = new NativeLink(
    (onUpdate) => this.connect(false, { allowedSites: [], onUpdate }),
    () => this.installId(),
  );
  private readonly sessions = new Set<ClientSession>();
  private launched: Connection | undefined;

  constructor(private readonly services: ClientServices) {}

  /** Call it before runs are resumed. A client's connection dies with the background, so its runs must too. */
  async endOrphans(): Promise<void> {
    const { store, conversations } = this.services;
    for (const { id } of await store.conversations.running()) {
      // One that does not open is left for resuming to report.
      const conversation = await conversations.open(id).catch(() => undefined);
      if (!conversation || !clientOf(conversation.events) || !isRunning(conversation.events)) continue;
      await conversation.cards.expireAll();
      await conversation.endRun({ reason: 'failed', ...asMessage(msg('clientLost')) });
    }
  }

  handlers(): Handlers<typeof clientAdminCommands> {
    const { clients } = this.services.store;
    return {
      getClients: async () => ({ ...(await this.link.update()), allowed: clients.current }),
      forgetClient: async ({ name }) => {
        await clients.update((names) => names.filter((other) => other !== name));
        const theirs = [...this.sessions].filter(({ client }) => client.name === name);
        return Promise.all(theirs.map((session) => session.end())).then(done);
      },
      relayClient: ({ request, allowedSites }) => {
        this.launched ??= this.connect(true, { allowedSites });
        return this.launched.handle(request);
      },
      dismissClient: async () => done(await this.launched?.close()),
    };
  }

  private async installId(): Promise<string> {
    const { installId } = this.services.store;
    if (!installId.current) await installId.update(() => crypto.randomUUID().slice(0, 8));
    return installId.current;
  }

  /** A connection keeps the name that its first request gives. */
  private connect(isLaunched: boolean, options: Omit<SessionOptions, 'client'>): Connection {
    let session: ClientSession | undefined;
    return {
      handle: async (message): Promise<ClientReply> => {
        try {
          const request = clientRequestSchema.parse(message, IN_PLAIN_WORDS);
          session ??= new ClientSession(this.services, { ...options, client: { name: request.client, isLaunched } });
          this.sessions.add(session);
          return await session.handle(request);
        } catch (error) {
          return { error: error instanceof z.ZodError ? describeRefusal(error) : explain(error) };
        }
      },
      close: async () => {
        if (session && this.sessions.delete(session)) await session.close();
      },
    };
  }
}
