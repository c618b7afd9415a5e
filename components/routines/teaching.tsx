// Teaching by showing, in the panel: Record, what has been recorded so far, and then the editor.
import { signal } from '@preact/signals';
import { CircleDot, ScanText, Square, Table } from 'lucide-preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { isWebUrl } from '../../utils/lib/addresses';
import type { RecordingView } from '../../utils/protocol/teaching';
import { sendCommand } from '../client/commands';
import {
  closeDraft,
  editInPanel,
  keepDraft,
  leftDraft,
  type OpenDraft,
  openDraft,
  recording,
} from '../client/teaching';
import type { OwnWindow } from '../client/window';
import { focusTaskBoxOnceDrawn } from '../composer/focus';
import { Button, IconButton } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { type MessageKey, t } from '../i18n';
import { RoutineEditor } from './editor/editor';
import { PickButton } from './editor/pick-button';
import { Outline } from './outline';

const NOTICE_MS = 8000;

/** How the last recording or editing ended. */
const outcome = signal<MessageKey | undefined>(undefined);

/** The panel shows the recording or the editor in place of the conversation. */
export const isTeaching = (): boolean => Boolean(recording.value ?? openDraft.value);

export function RecordButton({ own }: { own: OwnWindow }) {
  const { run, error } = useAction();
  return (
    <>
      <IconButton
        icon={CircleDot}
        label={t('record')}
        title={t('recordHint')}
        disabled={isTeaching() || own.conversation.running.value}
        onClick={() => run(() => sendCommand('record', { windowId: own.id }))}
      />
      <Notice tone="error">{error}</Notice>
    </>
  );
}

export function Teaching({ own }: { own: OwnWindow }) {
  const [view, draft] = [recording.value, openDraft.value];
  useEffect(() => {
    const timer = setTimeout(() => (outcome.value = undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [outcome.value]);

  if (view) return <Recording own={own} view={view} />;
  if (draft) return <Draft draft={draft} />;
  if (leftDraft.value) return <LeftDraft draft={leftDraft.value} />;
  if (!outcome.value) return null;
  return (
    <div class="column teaching-outcome">
      <Notice tone={outcome.value === 'routineSaved' ? 'success' : 'info'}>{t(outcome.value)}</Notice>
    </div>
  );
}

function LeftDraft({ draft }: { draft: OpenDraft }) {
  return (
    <div class="column teaching-outcome">
      <Notice tone="info">
        <button type="button" class="link" onClick={() => editInPanel(draft)}>
          {t('editorResume', draft.routine.name)}
        </button>
      </Notice>
    </div>
  );
}

function Heading({ title }: { title: MessageKey }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  return (
    <h2 ref={heading} tabIndex={-1}>
      {t(title)}
    </h2>
  );
}

function Recording({ own, view: { tabs, steps, isFull } }: { own: OwnWindow; view: RecordingView }) {
  const { run, pending, error } = useAction();
  const front = own.activeTab.value;
  const isElsewhere = front !== undefined && isWebUrl(front.url) && !tabs.includes(front.id);

  async function stop(): Promise<void> {
    const { draft } = await sendCommand('stopRecording', {});
    if (draft) await editInPanel(draft);
    else outcome.value = 'recordingEmpty';
    recording.value = undefined;
  }

  return (
    <div class="scroller">
      <div class="column stack teaching recording">
        <Heading title="recordingTitle" />
        <p>{t('recordingHint')}</p>
        <div class="row">
          <Button look="danger" icon={Square} disabled={pending} onClick={() => run(stop)}>
            {t('recordingStop')}
          </Button>
          {!isElsewhere && <PickButton what="value" icon={ScanText} label={t('add_read')} />}
          {!isElsewhere && <PickButton what="list" icon={Table} label={t('add_collect')} />}
        </div>
        {isElsewhere && (
          <Notice tone="warning">
            <p>{t('recordingNotHere')}</p>
            <Button onClick={() => run(() => sendCommand('record', { windowId: own.id }))}>
              {t('recordingAddTab')}
            </Button>
          </Notice>
        )}
        <Notice tone="warning">{isFull && t('recordingFull')}</Notice>
        <Notice tone="error">{error}</Notice>
        <Outline steps={steps} />
      </div>
    </div>
  );
}

function Draft({ draft }: { draft: OpenDraft }) {
  function close(how?: MessageKey): void {
    outcome.value = how;
    void closeDraft();
    focusTaskBoxOnceDrawn();
  }

  return (
    <div class="scroller">
      <div class="column stack teaching">
        <Heading title="editorTitle" />
        <RoutineEditor
          {...draft}
          onChange={(routine) => keepDraft({ ...draft, routine })}
          onSaved={() => close('routineSaved')}
          onCancel={() => close()}
        />
      </div>
    </div>
  );
}
