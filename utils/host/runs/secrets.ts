import { Denied } from '../../agent/tool';
import type { Secret } from '../../protocol/settings';
import { siteOf } from '../../safety/sites/sites';

/** Swaps each placeholder for its secret. Braces around any other word are ordinary text, as in a wiki. */
export function revealSecrets(value: string, url: string, secrets: Secret[]): string {
  return value.replace(/\{\{([\w-]+)\}\}/g, (placeholder, name: string) => {
    const named = secrets.filter((secret) => secret.name === name);
    if (named.length === 0) return placeholder;
    const secret = named.find(({ site }) => siteOf(site) === siteOf(url));
    if (!secret) throw new Denied(`${placeholder} is saved for another site, and cannot be typed on ${siteOf(url)}.`);
    return secret.value;
  });
}
