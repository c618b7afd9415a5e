import { useState } from 'preact/hooks';
import { Failure } from '../../../utils/lib/failure';
import { type SavedRoutine, type Schedule, SHORTCUT_SLOTS } from '../../../utils/protocol/routines';
import { sendCommand } from '../../client/commands';
import { Button } from '../../controls/button';
import { Choice, Select, TextField } from '../../controls/fields';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { formatMoment, joinFacts } from '../../format';
import { t } from '../../i18n';

const KINDS = ['once', 'every', 'weekly'] as const;
const SLOTS = Array.from({ length: SHORTCUT_SLOTS }, (_, index) => index + 1);
const WEEK = [1, 2, 3, 4, 5, 6, 0];

export function describeTriggers({ slot, nextAt, last }: SavedRoutine): string {
  return joinFacts(
    slot !== undefined && t('routineSlotNumber', slot),
    nextAt !== undefined && t('routineNext', formatMoment(nextAt)),
    last?.error && t('routineLastFailed'),
  );
}

function dayName(day: number): string {
  // 2023 began on a Sunday.
  return new Date(2023, 0, 1 + day).toLocaleDateString(t('language'), { weekday: 'short' });
}

/** As a `datetime-local` field takes it. */
function localMoment(at: number): string {
  const offsetMs = new Date(at).getTimezoneOffset() * 60_000;
  return new Date(at - offsetMs).toISOString().slice(0, 16);
}

function scheduleFrom(fields: FormData): Schedule | undefined {
  const kind = fields.get('kind');
  if (kind === 'once') return { kind, at: new Date(String(fields.get('at'))).getTime() };
  if (kind === 'every') return { kind, minutes: Number(fields.get('minutes')) };
  if (kind !== 'weekly') return undefined;
  const days = fields.getAll('day').map(Number);
  if (days.length === 0) throw new Failure(t('errorNoDays'));
  return { kind, time: String(fields.get('time')), days };
}

/** How a routine starts by itself: by a shortcut, or on a schedule. */
export function Triggers({ saved }: { saved: SavedRoutine }) {
  const [kind, setKind] = useState<string>(saved.schedule?.kind ?? '');
  const [slot, setSlot] = useState(String(saved.slot ?? ''));
  const [isSaved, setSaved] = useState(false);
  const { run, error } = useAction();

  async function submit(event: Event, form: HTMLFormElement): Promise<void> {
    event.preventDefault();
    const chosen = { name: saved.routine.name, slot: Number(slot) || undefined };
    setSaved(await run(() => sendCommand('setTriggers', { ...chosen, schedule: scheduleFrom(new FormData(form)) })));
  }

  return (
    <form
      class="stack routine-part"
      onChange={() => setSaved(false)}
      onSubmit={(event) => submit(event, event.currentTarget)}
    >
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
      <Notice tone="error">{error}</Notice>
      <div class="row">
        <Button type="submit">{t('routineSaveTriggers')}</Button>
        <span class="saved" role="status">
          {isSaved && joinFacts(t('saved'), describeTriggers(saved))}
        </span>
      </div>
    </form>
  );
}

function ScheduleFields({ kind, schedule }: { kind: string; schedule: Schedule | undefined }) {
  if (kind === 'once') {
    const at = schedule?.kind === kind ? localMoment(schedule.at) : '';
    return <TextField type="datetime-local" name="at" label={t('scheduleAt')} required defaultValue={at} />;
  }
  if (kind === 'every') {
    const minutes = schedule?.kind === kind ? schedule.minutes : 60;
    return (
      <TextField type="number" name="minutes" label={t('scheduleMinutes')} required min={5} defaultValue={minutes} />
    );
  }
  if (kind !== 'weekly') return null;
  const { time, days } = schedule?.kind === kind ? schedule : { time: '09:00', days: WEEK };
  return (
    <>
      <TextField type="time" name="time" label={t('scheduleAt')} required defaultValue={time} />
      <fieldset class="row days" aria-label={t('scheduleDays')}>
        {WEEK.map((day) => (
          <Choice
            key={day}
            type="checkbox"
            name="day"
            value={day}
            label={dayName(day)}
            defaultChecked={days.includes(day)}
          />
        ))}
      </fieldset>
    </>
  );
}
