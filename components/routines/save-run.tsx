import { Repeat } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { joined, msg } from '../../utils/i18n/messages';
import { detailsOf } from '../../utils/journal/outcomes';
import { lastOf } from '../../utils/journal/runs';
import type { TimelineStep } from '../../utils/journal/steps';
import type { RunEnd } from '../../utils/journal/timeline';
import { ignore } from '../../utils/lib/waiting';
import { sameName } from '../../utils/protocol/routines';
import { sendCommand } from '../client/commands';
import { savedRoutines } from '../client/routines';
import { editInPanel } from '../client/teaching';
import { Button } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';

const isRepair = ({ result }: TimelineStep) => detailsOf(result?.details, 'repair').length > 0;
const isRepeatable = ({ decisions }: TimelineStep) =>
  decisions.some(({ intent }) => ['act', 'navigate'].includes(intent.kind));

/** Offers to keep the latest run as a routine or, if it was one, to keep what the model repaired in it. */
export function SaveRun({ end: { event, events, steps } }: { end: RunEnd }) {
  const { run, error } = useAction();
  const replayed = lastOf(events, 'routine_started')?.routine;
  const succeeded = steps.filter(({ result }) => result?.status === 'ok');
  const isFollowUp = Boolean(events[0]?.seq);
  const isWorthSaving = replayed ? succeeded.some(isRepair) : isFollowUp || succeeded.some(isRepeatable);
  // A run that did nothing still makes a routine if it read a value or a table, which only the background can tell.
  const [hasReading, setHasReading] = useState(false);
  useEffect(() => {
    setHasReading(false);
    if (replayed || isWorthSaving) return;
    sendCommand('routineFrom', { conversation: event.conversation }).then(() => setHasReading(true), ignore);
  }, [event]);
  if (!isWorthSaving && !hasReading) return null;

  async function make(): Promise<void> {
    const { routine, leftOut } = await sendCommand('routineFrom', { conversation: event.conversation });
    const notes = leftOut.length > 0 ? [msg('routineLeftOut', joined(leftOut))] : [];
    const saved = replayed && savedRoutines.value.find((each) => sameName(each.routine.name, replayed.name));
    if (saved && JSON.stringify(saved.routine.steps) !== JSON.stringify(replayed.steps))
      notes.push(msg('routineEditedSince'));
    await editInPanel({ routine, notes, replaces: replayed?.name });
  }

  return (
    <div class="row">
      <Button icon={Repeat} onClick={() => run(make)}>
        {t(replayed ? 'routineSaveRepair' : 'routineSaveRun')}
      </Button>
      <Notice tone="error">{error}</Notice>
    </div>
  );
}
