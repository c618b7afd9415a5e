import type { Schedule } from '../protocol/routines';

const HALF_DAY_MS = 12 * 60 * 60_000;

/** The first time after `now` at which a schedule is due, so that times missed before it are not made up one by one. */
export function nextTime(schedule: Schedule, now: number): number | undefined {
  if (schedule.kind === 'once') return schedule.at > now ? schedule.at : undefined;
  if (schedule.kind === 'every') return now + schedule.minutes * 60_000;
  const [hours = 0, minutes = 0] = schedule.time.split(':').map(Number);
  const today = new Date(now);
  const comingDays = Array.from(
    { length: 8 },
    (_, ahead) => new Date(today.getFullYear(), today.getMonth(), today.getDate() + ahead, hours, minutes),
  );
  return comingDays.find((day) => day.getTime() > now && schedule.days.includes(day.getDay()))?.getTime();
}

/** A time of day that was worked out in another time zone, moved to that hour in this one. */
export function inThisZone(schedule: Schedule | undefined, time: number): number {
  const local = schedule?.kind === 'weekly' && nextTime(schedule, time - HALF_DAY_MS);
  // From a zone more than half a day away, this once it keeps its time, and so is not skipped.
  return local && local - time <= HALF_DAY_MS ? local : time;
}
