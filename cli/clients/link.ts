import type { ClientReply, ClientRequest } from '../../utils/protocol/clients';
import type { FollowedConversation } from '../common/followed-conversation';

/** A client's way to the extension: in the user's own browser, or in one that was launched for it. */
export interface Link {
  readonly isOpen: boolean;
  /** Rejects with a `Failure` if the link breaks first. */
  send(request: ClientRequest): Promise<ClientReply>;
  /** Call it once for each conversation. `watch` asks the extension for its updates, as the client. */
  follow(conversation: string, watch: () => Promise<unknown>): FollowedConversation;
  /** Ends all that the client has under way. */
  close(): Promise<void>;
}
