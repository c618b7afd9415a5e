import { testConnection } from '../models/test-connection';
import type { Handlers } from '../protocol/calls';
import type { modelCommands } from '../protocol/model-commands';
import type { Store } from '../store';

export function modelHandlers({ settings, keys }: Store): Handlers<typeof modelCommands> {
  return {
    async saveProfile({ profile, key }) {
      if (key !== undefined) await keys.set(profile, key.trim());
      await settings.update((stored) => {
        const known = stored.profiles.some(({ id }) => id === profile.id);
        const profiles = known
          ? stored.profiles.map((each) => (each.id === profile.id ? profile : each))
          : [...stored.profiles, profile];
        return { ...stored, profiles, activeProfile: profile.id };
      });
      return {};
    },
    async deleteProfile({ id }) {
      const doomed = settings.current.profiles.find((profile) => profile.id === id);
      if (doomed) await keys.set(doomed, '');
      await settings.update((stored) => {
        const profiles = stored.profiles.filter((profile) => profile.id !== id);
        return {
          ...stored,
          profiles,
          activeProfile: stored.activeProfile === id ? profiles[0]?.id : stored.activeProfile,
        };
      });
      return {};
    },
    testProfile: ({ profile, key }) => testConnection(profile, key ?? keys.get(profile)),
  };
}
