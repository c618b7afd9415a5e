import { ArrowUp, Pause, Square } from 'lucide-preact';
import { useLayoutEffect } from 'preact/hooks';
import { sendCommand } from '../client/commands';
import type { Conversation } from '../client/conversation';
import type { OwnWindow } from '../client/window';
import { IconButton } from '../controls/button';
import { Notice } from '../controls/notice';
import { type Action, useAction } from '../controls/use-action';
import { type MessageKey, t } from '../i18n';
import { useSuggestions } from '../routines/suggestions';
import { AttachFiles, Attachments, AttachTabs } from './attachments';
import type { Draft } from './draft';
import { claimFocus, focusTaskBox, isEnter, TASK_BOX_ID } from './focus';
import { FollowUpTab } from './follow-up-tab';
import { ModePicker } from './mode-picker';
import './composer.css';

interface Props {
  own: OwnWindow;
  draft: Draft;
  /** The quick-task box starts afresh and takes no attachments: a file dialog would close it. */
  isQuick?: boolean;
  onSend(): Promise<unknown>;
}

function placeholderFor({ cards, running, id }: Conversation, isQuick: boolean): MessageKey {
  const waiting = cards.value[0]?.card.kind;
  if (waiting === 'question') return 'placeholderAnswer';
  if (running.value) return waiting === 'approval' ? 'placeholderInstead' : 'placeholderRunning';
  return id.value && !isQuick ? 'placeholderFollowUp' : 'placeholderTask';
}

export function Composer({ own, draft, isQuick = false, onSend }: Props) {
  const action = useAction();
  const suggestions = useSuggestions(draft);
  const { conversation } = own;
  const text = draft.text.value;
  const canSend = text.trim() !== '' && !action.pending;

  useLayoutEffect(() => {
    claimFocus();
    // Firefox loads a popup out of sight, where taking the focus can fail.
    window.addEventListener('focus', claimFocus);
    return () => window.removeEventListener('focus', claimFocus);
  }, []);

  function send(event: Event): void {
    event.preventDefault();
    if (canSend) void action.run(onSend);
  }

  function attach(files: File[]): void {
    void action.run(async () => draft.attachFiles(files));
  }

  function receiveFiles(event: Event, transfer: DataTransfer | null): void {
    // Office programs copy text together with a picture of it.
    if (isQuick || !transfer?.files.length || transfer.types.includes('text/plain')) return;
    event.preventDefault();
    attach([...transfer.files]);
  }

  return (
    <form class="composer" onSubmit={send}>
      <Notice tone="error">{action.error}</Notice>
      {!isQuick && <FollowUpTab own={own} draft={draft} />}
      <Attachments draft={draft} />
      {suggestions.view}
      <div class="task-box" data-text={text}>
        <textarea
          id={TASK_BOX_ID}
          rows={1}
          aria-label={t('task')}
          placeholder={t(placeholderFor(conversation, isQuick))}
          value={text}
          onInput={(event) => (draft.text.value = event.currentTarget.value)}
          onKeyDown={(event) => !suggestions.takesKey(event) && isEnter(event) && send(event)}
          {...suggestions.boxProps}
          onPaste={(event) => receiveFiles(event, event.clipboardData)}
          onDrop={(event) => receiveFiles(event, event.dataTransfer)}
        />
      </div>
      <div class="composer-tools">
        {!isQuick && <AttachFiles onPick={attach} />}
        {!isQuick && <AttachTabs own={own} draft={draft} />}
        {!conversation.running.value && <ModePicker action={action} />}
        <span class="spacer" />
        {conversation.running.value && <RunControls conversation={conversation} action={action} />}
        <IconButton type="submit" look="primary" icon={ArrowUp} label={t('send')} aria-disabled={!canSend} />
      </div>
    </form>
  );
}

function RunControls({ conversation, action }: { conversation: Conversation; action: Action }) {
  function give(command: 'pause' | 'stop'): void {
    // The button is about to go, and the focus would go with it.
    focusTaskBox();
    void action.run(() => sendCommand(command, { conversation: conversation.id.value ?? '' }));
  }

  return (
    <>
      {conversation.cards.value.length === 0 && (
        <IconButton look="plain" icon={Pause} label={t('pause')} onClick={() => give('pause')} />
      )}
      <IconButton look="plain" icon={Square} label={t('stop')} onClick={() => give('stop')} />
    </>
  );
}
