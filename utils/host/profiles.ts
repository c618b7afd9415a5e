import type { Model } from '../agent/model';
import { Failure } from '../lib/failure';
import { connectModel } from '../models/connect';
import type { Profile } from '../protocol/profiles';
import type { Store } from '../store';

export function findProfile({ settings }: Store, id: string | undefined): Profile {
  const profile = settings.current.profiles.find((each) => each.id === id);
  if (!profile) throw new Failure('No model is set up. Choose one in Settings.');
  return profile;
}

export async function connectProfile(store: Store, id: string | undefined): Promise<Model> {
  const profile = findProfile(store, id);
  return connectModel(profile, store.keys.get(profile), store.blobs);
}
