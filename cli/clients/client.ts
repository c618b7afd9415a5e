import { UserFailure } from '../../utils/i18n/messages';
import { eventsOf } from '../../utils/journal/runs';
import { Failure } from '../../utils/lib/failure';
import type { ParamsOf, ReplyOf } from '../../utils/protocol/calls';
import { type ClientCommands, clientCommands } from '../../utils/protocol/clients';
import type { FollowedConversation } from '../common/followed-conversation';
import type { Link } from './link';

/** Speaks to the extension under one name. A link that breaks fails what was under way; the next request opens another. */
export class Client {
  /** The conversation of its calls, which a new link takes up. */
  continues: string | undefined;
  #link: Promise<Link> | undefined;
  readonly #followed = new Map<string, FollowedConversation>();

  constructor(
    private readonly name: string,
    private readonly openLink: () => Promise<Link>,
    private readonly onAsking = () => {},
  ) {}

  /** Whether a card of any of its conversations waits for the user. */
  get isWaitingForUser(): boolean {
    return [...this.#followed.values()].some(({ openCards }) => openCards.length > 0);
  }

  /** Waits first, if the user is asked whether to let this client in. */
  async request<Name extends keyof ClientCommands>(
    command: Name,
    params: ParamsOf<ClientCommands, Name>,
    signal?: AbortSignal,
  ): Promise<ReplyOf<ClientCommands, Name>> {
    for (;;) {
      const link = await this.#connect();
      signal?.throwIfAborted();
      const reply = await link.send({ client: this.name, continues: this.continues, command, params });
      if ('error' in reply) throw new UserFailure(reply.error);
      if ('asking' in reply) await this.#admission(reply.asking.conversation, reply.asking.card, signal);
      else return clientCommands[command].reply.parse(reply.value) as ReplyOf<ClientCommands, Name>;
    }
  }

  async follow(id: string): Promise<FollowedConversation> {
    const link = await this.#connect();
    const conversation = this.#followed.get(id) ?? link.follow(id, () => this.request('watch', { conversation: id }));
    this.#followed.set(id, conversation);
    return conversation;
  }

  /** Withdraws what is under way. With no link there is nothing to withdraw. */
  async cancel(): Promise<void> {
    if ((await this.#latestLink())?.isOpen) await this.request('cancel', {});
  }

  async close(): Promise<void> {
    this.#unfollow();
    await (await this.#latestLink())?.close();
  }

  async #admission(id: string, card: string, signal?: AbortSignal): Promise<void> {
    this.onAsking();
    const conversation = await this.follow(id);
    const closing = () => eventsOf(conversation.events, 'card_closed').find((closed) => closed.id === card);
    const { answer } = await conversation.until(closing, signal);
    if (answer.choice !== 'approve') throw new Failure('The user did not let this program use their browser.');
  }

  #connect(): Promise<Link> {
    this.#link = this.#latestLink().then(async (link) => {
      if (link?.isOpen) return link;
      this.#unfollow();
      await link?.close();
      return this.openLink();
    });
    return this.#link;
  }

  async #latestLink(): Promise<Link | undefined> {
    return this.#link?.catch(() => undefined);
  }

  #unfollow(): void {
    for (const conversation of this.#followed.values()) conversation.close();
    this.#followed.clear();
  }
}
