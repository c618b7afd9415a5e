// A model types a saved secret as `{{name}}`. Braces around other words are ordinary text, as in a wiki.
import { Denied } from '../agent/tool';
import { msg, UserFailure } from '../i18n/messages';
import type { Move } from '../protocol/intent';
import type { Secret } from '../protocol/settings';
import { ANY_SITE } from '../safety/secrets/in-messages';
import { secretKindOf } from '../safety/secrets/recognise';
import { siteOf } from '../safety/sites/sites';

const PLACEHOLDER = /\{\{\s*([\w-]+)\s*\}\}/g;

/** Swaps each placeholder for its secret. Throws for one of another site, or one that is meant as a secret and names none. */
export function revealSecrets(value: string, { url, field }: Pick<Move, 'url' | 'field'>, secrets: Secret[]): string {
  return value.replace(PLACEHOLDER, (placeholder, name: string) => {
    const named = secrets.filter((secret) => secret.name === name);
    const secret = named.find(({ site }) => (site === ANY_SITE ? field === 'secret' : siteOf(site) === siteOf(url)));
    if (secret) return secret.value;
    if (named.length > 0)
      throw new Denied(`${placeholder} is saved for another site, and cannot be typed on ${siteOf(url)}.`);
    const isWholeLine = field !== 'multiline' && placeholder === value.trim();
    if (isWholeLine || field === 'secret' || secretKindOf({ label: name }))
      throw new UserFailure(msg('noSuchSecret', name));
    return placeholder;
  });
}
