import { Failure } from '../../utils/lib/failure';
import { parseAddress } from '../../utils/models/address';
import { presetAt, profileFor } from '../../utils/models/presets';
import type { SendCommand } from '../../utils/protocol/commands';
import type { Profile } from '../../utils/protocol/profiles';

/** Makes a model active: the environment's, else the one chosen before, else a local server's. There may be none. */
export async function setUpModel(command: SendCommand, env: NodeJS.ProcessEnv): Promise<Profile | undefined> {
  const { profiles, activeProfile } = (await command('getSettings', {})).settings;
  const key = env.OPENAI_API_KEY || undefined;
  const baseUrl = env.OPENAI_BASE_URL || undefined;
  const model = env.OPENAI_MODEL || undefined;

  async function activate(wanted: Profile): Promise<Profile> {
    // The user may have set its window or its price since the last start.
    const saved = profiles.find(
      ({ id, baseUrl, model }) => id === wanted.id && baseUrl === wanted.baseUrl && model === wanted.model,
    );
    const profile = saved ?? wanted;
    await command('saveProfile', { profile, key });
    return profile;
  }

  if (baseUrl) return activate(profileFor({ baseUrl, model: model ?? (await usualModel(command, baseUrl, key)) }));
  if (key) return activate(profileFor({ model }));

  const active = profiles.find(({ id }) => id === activeProfile);
  if (active) return active;

  const local = (await command('findLocalServers', {})).presets.find((preset) => preset.model);
  return local && activate(profileFor({ provider: local.id, baseUrl: local.baseUrl, model: model ?? local.model }));
}

/** The provider's default, or the only sensible guess: the first model that the server lists. */
async function usualModel(command: SendCommand, baseUrl: string, key: string | undefined): Promise<string> {
  const preset = presetAt(parseAddress(baseUrl));
  if (preset.model) return preset.model;
  const { models } = await command('listModels', { profile: profileFor({ baseUrl, model: 'unknown' }), key });
  if (!models[0]) throw new Failure(`${baseUrl} lists no model. Set OPENAI_MODEL.`);
  return models[0];
}
