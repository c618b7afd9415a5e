// A restore adds to what is here, and loses or loosens nothing unasked.

import { msg, UserFailure } from '../../i18n/messages';
import { fromBase64 } from '../../lib/base64';
import { filesOf } from '../../protocol/events';
import type { Backup, BackupPreview, SettingName } from '../../protocol/history';
import { type SavedRoutine, sameName } from '../../protocol/routines';
import type { Settings } from '../../protocol/settings';
import { nextTime } from '../../routines/schedule';
import { MAX_ROUTINES, type Store } from '../../store';
import { isExpired } from './history';
import { compareSettings, mergeSettings } from './merge-settings';

export async function previewRestore(store: Store, backup: Backup): Promise<BackupPreview> {
  const { heads, fresh, routines, changes, profiles } = await plan(store, backup);
  const lastUses = [
    ...heads.map(({ updatedAt }) => updatedAt),
    ...[...fresh.values()].map(({ events }) => events.at(-1)?.at ?? 0),
  ];
  const expiringUnder = ({ keepDays }: Settings) => lastUses.filter((at) => isExpired(at, keepDays)).length;
  const expiring = { ifTaken: expiringUnder(backup.settings), ifKept: expiringUnder(store.settings.current) };
  return { conversations: fresh.size, routines, changes, profiles, expiring };
}

/** Returns the ids of the conversations, and the number of the routines, that were new. */
export async function restore(
  store: Store,
  backup: Backup,
  take?: SettingName[],
): Promise<{ ids: string[]; routines: number }> {
  const { heads, fresh, routines, changes } = await plan(store, backup, take);
  const taken = take ?? changes.filter(({ risk }) => !risk).map(({ name }) => name);
  const needed = new Set([...fresh.values()].flatMap(({ events }) => events.flatMap(filesOf).map(({ id }) => id)));
  for (const id of heads.flatMap(({ files }) => files)) needed.delete(id);
  const files = backup.files
    .filter(({ id }) => needed.has(id))
    .map(({ id, name, type, base64 }) => [id, new File([fromBase64(base64, type)], name, { type })] as const);

  await store.conversations.add([...fresh.values()], new Map(files));
  await store.routines.update((here) => backup.routines.reduce(withRoutine, here));
  await store.settings.update((here) => mergeSettings(here, backup.settings, taken));
  return { ids: [...fresh.keys()], routines };
}

/** Throws if the result would not fit, before anything is written. */
async function plan(store: Store, backup: Backup, take: SettingName[] = []) {
  const heads = await store.conversations.heads();
  const fresh = new Map(backup.conversations.map((each) => [each.events[0]?.conversation ?? '', each]));
  for (const { id } of heads) fresh.delete(id);

  const before = store.routines.current;
  const after = backup.routines.reduce(withRoutine, before);
  if (after.length > MAX_ROUTINES) throw new UserFailure(msg('tooManyRoutines', MAX_ROUTINES));

  const { profiles } = mergeSettings(store.settings.current, backup.settings, take);
  const changes = compareSettings(store.settings.current, backup.settings, heads.length > 0);
  return { heads, fresh, routines: after.length - before.length, changes, profiles };
}

/** A routine whose name is taken by another gets a number. Times that its schedule has missed are not made up. */
function withRoutine(all: SavedRoutine[], saved: SavedRoutine): SavedRoutine[] {
  for (let number = 1; ; number++) {
    const name = number === 1 ? saved.routine.name : `${saved.routine.name.slice(0, 55)}-${number}`;
    const namesake = all.find(({ routine }) => sameName(routine.name, name));
    if (namesake && JSON.stringify(namesake.routine) === JSON.stringify({ ...saved.routine, name }))
      return all.map((each) => (each === namesake && number === 1 ? withWatch(each, saved) : each));
    if (namesake) continue;
    // Two versions of one chore must not both start by themselves.
    const schedule = number === 1 ? saved.schedule : undefined;
    const slot = all.some((each) => each.slot === saved.slot) ? undefined : saved.slot;
    const nextAt = schedule && nextTime(schedule, Date.now());
    return [...all, { ...saved, routine: { ...saved.routine, name }, slot, schedule, nextAt }];
  }
}

/** A watch comes back with its values, and with its schedule unless the routine has one here. */
function withWatch(here: SavedRoutine, { watch, schedule, inputs }: SavedRoutine): SavedRoutine {
  if (here.watch || !watch) return here;
  const times = here.schedule ? {} : { schedule, nextAt: schedule && nextTime(schedule, Date.now()) };
  return { ...here, ...times, watch, inputs: here.inputs ?? inputs };
}
