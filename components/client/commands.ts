import browser from 'webextension-polyfill';
import type { ReplyOf } from '../../utils/protocol/calls';
import { type Commands, commandReplySchema, commands, type SendCommand } from '../../utils/protocol/commands';
import { Failure } from '../../utils/protocol/failure';
import { t } from '../i18n';

/** Asks the background. A refusal is thrown as a `Failure` whose message can be shown as it is. */
export const sendCommand: SendCommand = async (command, params) => {
  const raw = await browser.runtime.sendMessage({ command, params }).catch(() => undefined);
  const reply = commandReplySchema.safeParse(raw);
  if (!reply.success) throw new Failure(t('errorNoBackground'));
  if ('error' in reply.data) throw new Failure(reply.data.error);
  return commands[command].reply.parse(reply.data.value) as ReplyOf<Commands, typeof command>;
};
