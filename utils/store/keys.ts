import { z } from '../lib/zod';
import type { Profile } from '../protocol/profiles';
import type { StoredRecord } from './record';

export const keysSchema = z.array(z.object({ profile: z.string(), origin: z.string(), key: z.string() })).default([]);

/** API keys, each bound to the origin that it was entered for, so that editing a URL cannot send it elsewhere. */
export class Keys {
  constructor(private readonly record: StoredRecord<z.infer<typeof keysSchema>>) {}

  get(profile: Profile): string | undefined {
    return this.record.current.find((saved) => saved.profile === profile.id && saved.origin === originOf(profile))?.key;
  }

  /** An empty key removes the stored one. */
  set(profile: Profile, key: string): Promise<void> {
    const added = key ? [{ profile: profile.id, origin: originOf(profile), key }] : [];
    return this.record.update((keys) => [...keys.filter((saved) => saved.profile !== profile.id), ...added]);
  }
}

const originOf = ({ baseUrl }: Profile): string => URL.parse(baseUrl)?.origin ?? baseUrl;
