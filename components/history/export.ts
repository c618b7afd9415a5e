import { eventsOf } from '../../utils/journal/runs';
import { filesOf } from '../../utils/protocol/events';
import {
  BACKUP_HEADING,
  type ExportedConversation,
  type Listing,
  MAX_BACKUP_BYTES,
} from '../../utils/protocol/history';
import type { Profile } from '../../utils/protocol/profiles';
import { sendCommand } from '../client/commands';
import { offerDownload } from '../client/files';
import { readEvents } from '../client/history';
import { loadLabels } from '../client/labels';
import { asMarkdown } from './as-markdown';

/** A longer history is backed up as several files. Each restores by itself, and stays well within the limit. */
const PART_BYTES = MAX_BACKUP_BYTES / 5;

async function load({ id, title }: Listing): Promise<ExportedConversation> {
  return { title, events: await readEvents(id) };
}

export async function exportConversation(listing: Listing, format: 'md' | 'json'): Promise<void> {
  const conversation = await load(listing);
  const words = listing.title.match(/[\p{L}\p{N}]+/gu);
  const name = words?.join('-').slice(0, 50).toWellFormed() ?? 'conversation';
  if (format === 'md') await loadLabels(eventsOf(conversation.events, 'reply').flatMap(({ calls }) => calls));
  const text = format === 'md' ? asMarkdown(conversation) : JSON.stringify(conversation, undefined, 2);
  offerDownload(`${name}.${format}`, new Blob([text]));
}

export async function backUp(onProgress: (share: number) => void): Promise<void> {
  const [{ settings }, { routines }, { listings }] = await Promise.all([
    sendCommand('getSettings', {}),
    sendCommand('listRoutines', {}),
    sendCommand('listConversations', {}),
  ]);
  const heading = { ...BACKUP_HEADING, settings: { ...settings, profiles: settings.profiles.map(keyless) }, routines };
  const day = new Date().toLocaleDateString('sv');
  let number = 0;
  for await (const part of partsOf(listings, onProgress)) {
    const suffix = number++ > 0 ? `-${number}` : '';
    offerDownload(`errand-backup-${day}${suffix}.json`, new Blob([JSON.stringify({ ...heading, ...part })]));
  }
}

async function* partsOf(listings: Listing[], onProgress: (share: number) => void) {
  let part = { conversations: [] as ExportedConversation[], files: [] as object[] };
  let size = 0;
  for (const [index, listing] of listings.entries()) {
    if (size > PART_BYTES) {
      yield part;
      part = { conversations: [], files: [] };
      size = 0;
    }
    const conversation = await load(listing);
    // It was deleted meanwhile.
    if (conversation.events.length === 0) continue;
    part.conversations.push(conversation);
    size += JSON.stringify(conversation).length;
    for (const id of new Set(conversation.events.flatMap(filesOf).map((file) => file.id))) {
      // A file that is gone must not cost the user the rest.
      const file = await sendCommand('getBlob', { id }).catch(() => undefined);
      if (file) part.files.push({ id, ...file });
      size += file?.base64.length ?? 0;
    }
    onProgress((index + 1) / listings.length);
  }
  yield part;
}

/** Some servers take their key in the address. */
function keyless(profile: Profile): Profile {
  const url = URL.parse(profile.baseUrl);
  const names = [...(url?.searchParams.keys() ?? [])].filter((name) => /key|token|secret|sig|code/i.test(name));
  if (!url || names.length === 0) return profile;
  for (const name of names) url.searchParams.delete(name);
  return { ...profile, baseUrl: url.href };
}
