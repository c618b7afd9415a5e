import { useEffect, useState } from 'preact/hooks';
import { type SavedRoutine, SHORTCUT_SLOTS } from '../../../utils/protocol/routines';
import type { Values } from '../../../utils/routines/steps';
import { RunForm } from '../../batches/run-form';
import { sendCommand } from '../../client/commands';
import { useWindowId } from '../../client/window';
import { Button } from '../../controls/button';
import { Select } from '../../controls/fields';
import { Form } from '../../controls/form';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { formatMoment, joinFacts } from '../../format';
import { t } from '../../i18n';
import { RecentRuns } from '../../watches/recent-runs';
import { ScheduleFields, scheduleFrom } from '../../watches/schedule-fields';

const KINDS = ['once', 'every', 'weekly'] as const;
const SLOTS = Array.from({ length: SHORTCUT_SLOTS }, (_, index) => index + 1);

export function describeTriggers({ slot, nextAt, runs }: SavedRoutine): string {
  return joinFacts(
    slot !== undefined && t('routineSlotNumber', slot),
    nextAt !== undefined && t('routineNext', formatMoment(nextAt)),
    runs?.find(({ outcome }) => outcome)?.outcome === 'failed' && t('routineLastFailed'),
  );
}

/** The ways to start a routine, which share the values typed for its inputs, and what came of its runs. */
export function Triggers({ saved }: { saved: SavedRoutine }) {
  const { routine, runs = [] } = saved;
  const [typed, setTyped] = useState<Values>(saved.inputs ?? {});
  const inputs = Object.fromEntries(
    Object.entries(typed).filter(([name]) => routine.inputs.some((input) => input.name === name)),
  );
  const windowId = useWindowId();
  if (windowId === undefined) return null;
  return (
    <>
      <RunForm routine={routine} windowId={windowId} inputs={inputs} onInputs={setTyped} />
      <TriggerForm saved={saved} inputs={inputs} />
      <RecentRuns runs={runs} windowId={windowId} />
    </>
  );
}

/** How a routine starts by itself: by a shortcut, or on a schedule. */
function TriggerForm({ saved, inputs }: { saved: SavedRoutine; inputs: Values }) {
  const [kind, setKind] = useState<string>(saved.schedule?.kind ?? '');
  const [slot, setSlot] = useState(String(saved.slot ?? ''));
  const [isSaved, setSaved] = useState(false);
  // A watch sets the schedule too, and another routine may take the shortcut.
  useEffect(() => setKind(saved.schedule?.kind ?? ''), [saved.schedule?.kind]);
  useEffect(() => setSlot(String(saved.slot ?? '')), [saved.slot]);
  const { run, error } = useAction();

  async function submit(fields: FormData): Promise<void> {
    const chosen = { name: saved.routine.name, slot: Number(slot) || undefined, inputs };
    setSaved(await run(() => sendCommand('setTriggers', { ...chosen, schedule: scheduleFrom(fields) })));
  }

  return (
    <Form class="stack routine-part" onChange={() => setSaved(false)} onSubmit={submit}>
      <div class="row">
        <Select
          label={t('routineSlot')}
          hint={t('routineSlotHint')}
          value={slot}
          onInput={(event) => setSlot(event.currentTarget.value)}
        >
          <option value="">{t('none')}</option>
          {SLOTS.map((number) => (
            <option key={number} value={number}>
              {t('routineSlotNumber', number)}
            </option>
          ))}
        </Select>
        <Select
          name="kind"
          label={t('routineSchedule')}
          hint={t('routineScheduleHint')}
          value={kind}
          onInput={(event) => setKind(event.currentTarget.value)}
        >
          <option value="">{t('none')}</option>
          {KINDS.map((option) => (
            <option key={option} value={option}>
              {t(`schedule_${option}`)}
            </option>
          ))}
        </Select>
      </div>
      <ScheduleFields key={kind} kind={kind} schedule={saved.schedule} />
      {saved.routine.inputs.length > 0 && <p class="hint">{t('routineTriggerInputs')}</p>}
      <Notice tone="error">{error}</Notice>
      <div class="row">
        <Button type="submit">{t('routineSaveTriggers')}</Button>
        <span class="saved" role="status">
          {isSaved && joinFacts(t('saved'), describeTriggers(saved))}
        </span>
      </div>
    </Form>
  );
}
