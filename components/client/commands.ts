import browser from 'webextension-polyfill';
import { Failure } from '../../utils/lib/failure';
import { commandReplySchema, type SendCommand, unwrap } from '../../utils/protocol/commands';
import { t } from '../i18n';

export const sendCommand: SendCommand = async (command, params) => {
  const raw = await browser.runtime.sendMessage({ command, params }).catch(() => undefined);
  const reply = commandReplySchema.safeParse(raw);
  if (!reply.success) throw new Failure(t('errorNoBackground'));
  return unwrap(command, reply.data);
};
