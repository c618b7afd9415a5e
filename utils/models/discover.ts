// What set-up can offer: providers, a server's models, and servers on this computer. It also runs in Node.

import { sentences, UserFailure } from '../i18n/messages';
import type { Preset, Profile } from '../protocol/profiles';
import { tidyKey } from './address';
import { diagnose } from './diagnose';
import { openEndpoint } from './endpoint';
import { ServerError, Unreachable } from './errors';
import { listModels, noListAt } from './list-models';
import { PRESETS } from './presets';
import { builtInAvailability } from './wires/built-in';

export async function availablePresets(): Promise<Preset[]> {
  const hasBuiltIn = (await builtInAvailability()) !== 'unavailable';
  return PRESETS.filter(({ kind }) => kind !== 'builtin' || hasBuiltIn);
}

export async function modelNames(profile: Profile, pastedKey: string | undefined): Promise<string[]> {
  const key = tidyKey(pastedKey);
  try {
    const models = await listModels(openEndpoint(profile, key));
    return models.map(({ id }) => id);
  } catch (error) {
    if (error instanceof Unreachable) throw new UserFailure(sentences(error.text, error.cure));
    if (!(error instanceof ServerError)) throw error;
    throw error.status === 404 ? noListAt(profile.baseUrl) : diagnose(error, profile, key);
  }
}

/** The local presets whose server answers, each with its first model. */
export async function findLocalServers(presets = PRESETS): Promise<Preset[]> {
  const searches = presets
    .filter(({ kind }) => kind === 'local')
    .map(async (preset) => {
      const names = await modelNames({ ...preset, provider: preset.id, model: '' }, undefined).catch(() => undefined);
      return names ? [{ ...preset, model: names[0] }] : [];
    });
  return (await Promise.all(searches)).flat();
}
