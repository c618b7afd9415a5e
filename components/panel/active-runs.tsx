import { Hand, LoaderCircle, Square } from 'lucide-preact';
import { inOrder } from '../../utils/lib/text';
import { sendCommand } from '../client/commands';
import type { OwnWindow } from '../client/window';
import { IconButton } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import './active-runs.css';

interface Props {
  own: OwnWindow;
  /** The window's own conversation is out of sight too. */
  includesShown?: boolean;
  onShown?(): void;
}

/** Keeps each run that is out of sight, in whichever window, one click from being shown or stopped. */
export function ActiveRuns({ own, includesShown = false, onShown }: Props) {
  const { run, error } = useAction();
  const { id, activeRuns } = own.conversation;
  const listed = activeRuns.value.filter(({ conversation }) => includesShown || conversation !== id.value);
  if (listed.length === 0) return null;

  const show = (conversation: string) =>
    sendCommand('showConversation', { windowId: own.id, conversation }).then(onShown);
  return (
    <nav class="active-runs" aria-label={t('activeRuns')}>
      {listed.map(({ conversation, task, isWaiting }) => (
        <div key={conversation} data-waiting={isWaiting}>
          <button type="button" class="disclosure" onClick={() => run(() => show(conversation))}>
            {isWaiting ? <Hand /> : <LoaderCircle />}
            <span class="clipped">{inOrder(task)}</span>
            <span class={isWaiting ? 'hint' : 'unseen'}>{t(isWaiting ? 'stateWaiting' : 'stateRunning')}</span>
          </button>
          <IconButton
            icon={Square}
            label={t('stopNamed', inOrder(task))}
            onClick={() => run(() => sendCommand('stop', { conversation }))}
          />
        </div>
      ))}
      <Notice tone="error">{error}</Notice>
    </nav>
  );
}
