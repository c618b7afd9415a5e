import type { Profile } from '../../../utils/protocol/profiles';

type Named = Pick<Profile, 'id' | 'name' | 'provider' | 'model'>;

export const fullNameOf = ({ name, model }: Pick<Named, 'name' | 'model'>): string =>
  [name, model].filter(Boolean).join(' · ');

/** Until the user renames it, a saved model has its provider's name, such as "Custom", which tells less than the model's. */
function shortNameOf({ name, provider, model }: Named): string {
  return ['', provider].includes(name.toLowerCase().replace(/[ .]/g, '')) ? model : name;
}

/** The shortest name that tells a saved model from the others, failing which it gets a number. */
export function nameAmong(profiles: Named[], profile: Named, shortest = shortNameOf): string {
  const alike = (nameOf: (each: Named) => string) => profiles.filter((each) => nameOf(each) === nameOf(profile));
  const telling = [shortest, fullNameOf].find((nameOf) => alike(nameOf).length <= 1);
  if (telling) return telling(profile);
  return `${fullNameOf(profile)} (${alike(fullNameOf).findIndex(({ id }) => id === profile.id) + 1})`;
}
