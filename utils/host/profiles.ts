import type { Model } from '../agent/model';
import { msg, UserFailure } from '../i18n/messages';
import { connectModel } from '../models/connect';
import type { Profile } from '../protocol/profiles';
import type { Store } from '../store';

export function findProfile({ settings }: Store, id: string | undefined): Profile {
  const profile = settings.current.profiles.find((each) => each.id === id);
  if (!profile) throw new UserFailure(msg('noProfile'));
  return profile;
}

export async function connectProfile(store: Store, id: string | undefined): Promise<Model> {
  const profile = findProfile(store, id);
  return connectModel(profile, store.keys.get(profile), store.blobs);
}
