import { History, Settings, SquarePen } from 'lucide-preact';
import browser from 'webextension-polyfill';
import { sendCommand } from '../client/commands';
import type { OwnWindow } from '../client/window';
import { focusTaskBox } from '../composer/focus';
import { IconButton } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import { RecordButton } from '../routines/teaching';
import { ModelPicker } from './model-picker';

interface Props {
  own: OwnWindow;
  isInHistory: boolean;
  showHistory(isShown: boolean): void;
}

export function Header({ own, isInHistory, showHistory }: Props) {
  const action = useAction();
  const { run, error } = action;
  const { id, cards } = own.conversation;

  async function startOver(): Promise<void> {
    await sendCommand('startOver', { windowId: own.id });
    showHistory(false);
    focusTaskBox();
  }

  return (
    <header class="panel-header">
      <h1 class="unseen">Errand</h1>
      <ModelPicker conversation={own.conversation} action={action} />
      <span class="spacer" />
      <RecordButton own={own} />
      <IconButton
        icon={SquarePen}
        label={t('newConversation')}
        // The window would turn straight back to a card that waits.
        disabled={(!id.value && !isInHistory) || cards.value.length > 0}
        onClick={() => run(startOver)}
      />
      <IconButton
        icon={History}
        label={t('history')}
        aria-pressed={isInHistory}
        onClick={() => showHistory(!isInHistory)}
      />
      <IconButton icon={Settings} label={t('settings')} onClick={() => browser.runtime.openOptionsPage()} />
      <Notice tone="error">{error}</Notice>
    </header>
  );
}
