import type { ReplyOf } from '../protocol/calls';
import type { CommandReply, Commands } from '../protocol/commands';
import { commands } from '../protocol/commands';
import { UserFailure } from './messages';

/** A command's value. Its refusal is thrown as a `UserFailure`. */
export function unwrap<Name extends keyof Commands>(command: Name, reply: CommandReply): ReplyOf<Commands, Name> {
  if ('error' in reply) throw new UserFailure(reply.error);
  return commands[command].reply.parse(reply.value) as ReplyOf<Commands, Name>;
}
