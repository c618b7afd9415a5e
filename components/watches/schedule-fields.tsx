import { Failure } from '../../utils/lib/failure';
import type { Schedule } from '../../utils/protocol/routines';
import { Choice, TextField } from '../controls/fields';
import { t } from '../i18n';

const WEEK = [1, 2, 3, 4, 5, 6, 0];

function dayName(day: number): string {
  // 2023 began on a Sunday.
  return new Date(2023, 0, 1 + day).toLocaleDateString(t('language'), { weekday: 'short' });
}

/** As a `datetime-local` field takes it. */
function localMoment(at: number): string {
  const offsetMs = new Date(at).getTimezoneOffset() * 60_000;
  return new Date(at - offsetMs).toISOString().slice(0, 16);
}

/** From a form with `ScheduleFields` and a field `kind`. */
export function scheduleFrom(fields: FormData): Schedule | undefined {
  const kind = fields.get('kind');
  if (kind === 'once') return { kind, at: new Date(String(fields.get('at'))).getTime() };
  if (kind === 'every') return { kind, minutes: Number(fields.get('minutes')) };
  if (kind !== 'weekly') return undefined;
  const days = fields.getAll('day').map(Number);
  if (days.length === 0) throw new Failure(t('errorNoDays'));
  return { kind, time: String(fields.get('time')), days };
}

export function ScheduleFields({ kind, schedule }: { kind: string; schedule: Schedule | undefined }) {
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
