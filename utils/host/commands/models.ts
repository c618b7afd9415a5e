import { tidyKey } from '../../models/address';
import { availablePresets, findLocalServers, modelNames } from '../../models/discover';
import { tidyAddress } from '../../models/presets';
import { testConnection } from '../../models/test-connection';
import type { Handlers } from '../../protocol/calls';
import type { modelCommands } from '../../protocol/model-commands';
import type { Profile } from '../../protocol/profiles';
import type { Store } from '../../store';

/** Keys are bound to an address, so it is tidied before a key is stored or looked up. */
function tidy(profile: Profile): Profile {
  const baseUrl = profile.protocol === 'builtin' ? '' : tidyAddress(profile.baseUrl);
  return { ...profile, baseUrl, model: profile.model.trim() };
}

export function modelHandlers({ settings, keys }: Store): Handlers<typeof modelCommands> {
  return {
    async saveProfile({ profile: draft, key, activate }) {
      const profile = tidy(draft);
      if (key !== undefined) await keys.set(profile, tidyKey(key) ?? '');
      await settings.update((stored) => {
        const known = stored.profiles.some(({ id }) => id === profile.id);
        const profiles = known
          ? stored.profiles.map((each) => (each.id === profile.id ? profile : each))
          : [...stored.profiles, profile];
        return { ...stored, profiles, activeProfile: activate ? profile.id : stored.activeProfile };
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
    testProfile: ({ profile, key }) => testConnection(tidy(profile), key ?? keys.get(tidy(profile))),
    listPresets: async () => ({ presets: await availablePresets() }),
    listModels: async ({ profile, key }) => ({
      models: await modelNames(tidy(profile), key ?? keys.get(tidy(profile))),
    }),
    findLocalServers: async () => ({ presets: await findLocalServers() }),
  };
}
