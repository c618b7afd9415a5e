import browser from 'webextension-polyfill';
import { unwrap } from '../../utils/i18n/command-reply';
import { Failure } from '../../utils/lib/failure';
import { commandReplySchema, type SendCommand } from '../../utils/protocol/commands';
import { t } from '../i18n';

export const sendCommand: SendCommand = async (command, params) => {
  const raw = await browser.runtime.sendMessage({ command, params }).catch(() => undefined);
  const reply = commandReplySchema.safeParse(raw);
  if (!reply.success) throw new Failure(t('errorNoBackground'));
  return unwrap(command, reply.data);
};
