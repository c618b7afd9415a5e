import type { Secret } from '../../protocol/settings';
import type { LogEntry } from '../../protocol/teaching';
import { placeholderOf } from '../../safety/secrets/mask';
import { withoutCredentials } from '../../safety/secrets/recognise';
import { siteOf } from '../../safety/sites/sites';

/**
 * What may be stored of an entry from the page at `url`. A saved secret of that site becomes its placeholder, and any
 * other secret becomes empty, which makes its step a hand-over.
 */
export function withoutSecrets(entry: LogEntry, url: string, secrets: Secret[]): LogEntry {
  if (entry.kind === 'asked') return { ...entry, url: withoutCredentials(entry.url) };
  if (entry.kind !== 'edit') return entry;
  const equal = secrets.filter(({ value }) => value === entry.value);
  const saved = equal.find(({ site }) => siteOf(site) === siteOf(url));
  if (saved) return { ...entry, value: placeholderOf(saved.name), before: undefined };
  return entry.secret ? { ...entry, value: '', before: undefined } : entry;
}
