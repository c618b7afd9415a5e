import { messageOf } from '../../utils/lib/failure';
import { presetOf, profileFor } from '../../utils/models/presets';
import type { Profile } from '../../utils/protocol/profiles';
import { WrongCall } from './flags';

export interface ModelChoice {
  profile: Profile;
  /** Empty when there is none. */
  key: string;
}

/** The model that flags name, with the OPENAI_ variables filling the gaps. A named provider brings its own defaults. */
export function chooseModel(flags: Parameters<typeof profileFor>[0], env: NodeJS.ProcessEnv): ModelChoice {
  const defaults = flags.provider ? {} : env;
  const baseUrl = flags.baseUrl ?? (defaults.OPENAI_BASE_URL || undefined);
  const model = flags.model ?? defaults.OPENAI_MODEL;
  try {
    const profile = profileFor({ provider: flags.provider, baseUrl, model });
    return { profile, key: keyFor(profile, baseUrl !== undefined, env) };
  } catch (error) {
    throw new WrongCall(`${messageOf(error)} --help shows how to choose a model.`);
  }
}

/** OpenAI's key goes to another company only at an address that the user gave. */
function keyFor(profile: Profile, isAddressGiven: boolean, env: NodeJS.ProcessEnv): string {
  const { id, kind } = presetOf(profile);
  const usual = env.OPENAI_API_KEY?.trim() ?? '';
  if (kind !== 'hosted') return usual;
  return env[`${id.toUpperCase()}_API_KEY`]?.trim() || (isAddressGiven ? usual : '');
}
