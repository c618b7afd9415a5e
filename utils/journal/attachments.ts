import type { BlobRef } from '../protocol/blobs';
import type { JournalEvent } from '../protocol/events';
import { eventsOf } from './runs';

export const attachmentsOf = (events: readonly JournalEvent[]): BlobRef[] =>
  eventsOf(events, 'user_message').flatMap(({ files }) => files);

/** A model names the file to upload, so a name that the conversation already has gets a number. */
export function withUniqueNames(files: BlobRef[], events: readonly JournalEvent[]): BlobRef[] {
  const taken = new Set(attachmentsOf(events).map(({ name }) => name.toLowerCase()));
  return files.map((file) => {
    let { name } = file;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++)
      name = file.name.replace(/(?<=.)\.[^.]*$|$/, ` (${copy})$&`);
    taken.add(name.toLowerCase());
    return { ...file, name };
  });
}
