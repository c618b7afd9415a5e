import type { BlobRef } from '../protocol/blobs';
import type { JournalEvent } from '../protocol/events';
import { detailsOf } from './outcomes';
import { eventsOf } from './runs';

/** The conversation's files, oldest first: attached, downloaded, collected or saved. */
export const attachmentsOf = (events: readonly JournalEvent[]): BlobRef[] =>
  events.flatMap((event) => ((event.type === 'user_message' || event.type === 'call_result') && event.files) || []);

/** The files that more rows may be added to. */
export const collectedFilesOf = (events: readonly JournalEvent[]): BlobRef[] =>
  eventsOf(events, 'call_result').flatMap(({ details, files = [] }) =>
    detailsOf(details, 'collected').length > 0 ? files : [],
  );

/** Without those that a later one has replaced. */
export function latestVersions(files: BlobRef[]): BlobRef[] {
  const replaced = new Set(files.map(({ replaces }) => replaces));
  return files.filter(({ id }) => !replaced.has(id));
}

/** A model names the file that it means, so a name that is taken gets a number. */
export function uniqueName(wanted: string, others: BlobRef[]): string {
  const taken = new Set(others.map(({ name }) => name.toLowerCase()));
  let name = wanted;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = wanted.replace(/(?<=.)\.[^.]*$|$/, ` (${copy})$&`);
  return name;
}

export function withUniqueNames(files: BlobRef[], events: readonly JournalEvent[]): BlobRef[] {
  const known = attachmentsOf(events);
  return files.map((file) => {
    const named = { ...file, name: uniqueName(file.name, known) };
    known.push(named);
    return named;
  });
}
