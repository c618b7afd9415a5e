import { Repeat } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { detailsOf } from '../../utils/journal/outcomes';
import { lastOf } from '../../utils/journal/runs';
import type { TimelineStep } from '../../utils/journal/steps';
import type { RunEnd } from '../../utils/journal/timeline';
import type { ReplyOf } from '../../utils/protocol/calls';
import type { Commands } from '../../utils/protocol/commands';
import { sendCommand } from '../client/commands';
import { focusTaskBox } from '../composer/focus';
import { Button } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import { RoutineForm } from './routine-form';

const isRepair = ({ result }: TimelineStep) => detailsOf(result?.details, 'repair').length > 0;
const isRepeatable = ({ decisions }: TimelineStep) =>
  decisions.some(({ intent }) => ['act', 'navigate'].includes(intent.kind));

/** Offers to keep the latest run as a routine or, if it was one, to keep what the model repaired in it. */
export function SaveRun({ end: { event, events, steps } }: { end: RunEnd }) {
  const [made, setMade] = useState<ReplyOf<Commands, 'routineFrom'>>();
  const [isSaved, setSaved] = useState(false);
  const { run, error } = useAction();
  const replayed = lastOf(events, 'routine_started')?.routine;
  const succeeded = steps.filter(({ result }) => result?.status === 'ok');

  function close(): void {
    setMade(undefined);
    focusTaskBox();
  }

  if (!succeeded.some(replayed ? isRepair : isRepeatable)) return null;
  if (isSaved) return <Notice tone="success">{t('routineSaved')}</Notice>;
  if (made) {
    return (
      <div class="stack save-run">
        <Notice tone="warning">{made.leftOut.length > 0 && t('routineLeftOut', made.leftOut.join(', '))}</Notice>
        <RoutineForm
          routine={made.routine}
          replaces={replayed?.name}
          onCancel={close}
          onSaved={() => {
            setSaved(true);
            close();
          }}
        />
      </div>
    );
  }
  const make = async () => setMade(await sendCommand('routineFrom', { conversation: event.conversation }));
  return (
    <div class="row">
      <Button icon={Repeat} onClick={() => run(make)}>
        {t(replayed ? 'routineSaveRepair' : 'routineSaveRun')}
      </Button>
      <Notice tone="error">{error}</Notice>
    </div>
  );
}
