import type { Profile } from '../../../utils/protocol/profiles';

type Named = Pick<Profile, 'id' | 'name' | 'model'>;

export const fullNameOf = ({ name, model }: Named): string => [name, model].filter(Boolean).join(' · ');

/** The shortest name that tells a saved model from the others, failing which it gets a number. */
export function nameAmong(
  profiles: Named[],
  profile: Named,
  shortest = ({ name, model }: Named) => name || model,
): string {
  const alike = (nameOf: (each: Named) => string) => profiles.filter((each) => nameOf(each) === nameOf(profile));
  const telling = [shortest, fullNameOf].find((nameOf) => alike(nameOf).length <= 1);
  if (telling) return telling(profile);
  return `${fullNameOf(profile)} (${alike(fullNameOf).findIndex(({ id }) => id === profile.id) + 1})`;
}
