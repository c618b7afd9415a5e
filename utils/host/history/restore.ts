// A restore adds to what is here, and removes nothing.

import { msg, UserFailure } from '../../i18n/messages';
import { fromBase64 } from '../../lib/base64';
import { filesOf } from '../../protocol/events';
import type { Backup } from '../../protocol/history';
import { type SavedRoutine, sameName } from '../../protocol/routines';
import { type Settings, settingsSchema } from '../../protocol/settings';
import { nextTime } from '../../routines/schedule';
import { MAX_ROUTINES, type Store } from '../../store';

/** Returns the ids of the conversations, and the number of the routines, that were new. */
export async function restore(store: Store, backup: Backup): Promise<{ ids: string[]; routines: number }> {
  const settings = settingsSchema.parse(mergeSettings(store.settings.current, backup.settings));
  const before = store.routines.current;
  const routines = backup.routines.reduce(withRoutine, before);
  if (routines.length > MAX_ROUTINES) throw new UserFailure(msg('tooManyRoutines', MAX_ROUTINES));

  const heads = await store.conversations.heads();
  const fresh = new Map(backup.conversations.map((each) => [each.events[0]?.conversation ?? '', each]));
  for (const { id } of heads) fresh.delete(id);
  const needed = new Set([...fresh.values()].flatMap(({ events }) => events.flatMap(filesOf).map(({ id }) => id)));
  for (const id of heads.flatMap(({ files }) => files)) needed.delete(id);
  const files = backup.files
    .filter(({ id }) => needed.has(id))
    .map(({ id, name, type, base64 }) => [id, new File([fromBase64(base64, type)], name, { type })] as const);

  await store.conversations.add([...fresh.values()], new Map(files));
  await store.routines.update(() => routines);
  await store.settings.update(() => settings);
  return { ids: [...fresh.keys()], routines: routines.length - before.length };
}

/**
 * Lists are joined, and of the other settings the backup's win. Two stay as they are: the model in use, whose key is
 * here, and how long history is kept, which could delete some.
 */
function mergeSettings(here: Settings, saved: Settings): Settings {
  const joined = (one: string[], other: string[]) => [...new Set([...one, ...other])];
  const joinedById = <Item extends { id: string }>(one: Item[], other: Item[]) => [
    ...one,
    ...other.filter(({ id }) => !one.some((item) => item.id === id)),
  ];
  return {
    ...saved,
    activeProfile: here.activeProfile ?? saved.activeProfile,
    keepDays: here.keepDays,
    instructions: saved.instructions || here.instructions,
    profiles: joinedById(here.profiles, saved.profiles),
    memories: joinedById(here.memories, saved.memories),
    grantedSites: joined(here.grantedSites, saved.grantedSites),
    blockedSites: joined(here.blockedSites, saved.blockedSites),
    readingEndpoints: joined(here.readingEndpoints, saved.readingEndpoints),
    guardrails: {
      ...saved.guardrails,
      blockedPatterns: joined(here.guardrails.blockedPatterns, saved.guardrails.blockedPatterns),
    },
  };
}

/** A routine whose name is taken by another gets a number. Times that its schedule has missed are not made up. */
function withRoutine(all: SavedRoutine[], saved: SavedRoutine): SavedRoutine[] {
  for (let number = 1; ; number++) {
    const name = number === 1 ? saved.routine.name : `${saved.routine.name.slice(0, 55)}-${number}`;
    const namesake = all.find(({ routine }) => sameName(routine.name, name))?.routine;
    if (namesake && JSON.stringify(namesake) === JSON.stringify({ ...saved.routine, name })) return all;
    if (namesake) continue;
    // Two versions of one chore must not both start by themselves.
    const schedule = number === 1 ? saved.schedule : undefined;
    const slot = all.some((each) => each.slot === saved.slot) ? undefined : saved.slot;
    const nextAt = schedule && nextTime(schedule, Date.now());
    return [...all, { ...saved, routine: { ...saved.routine, name }, slot, schedule, nextAt }];
  }
}
