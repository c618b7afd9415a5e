// A page often reads a chosen file before it sends that, and the sending is still the action's.
import type { Probe } from './probe';

const READER_METHODS = ['readAsArrayBuffer', 'readAsBinaryString', 'readAsDataURL', 'readAsText'] as const;
const FILE_METHODS = ['arrayBuffer', 'text'] as const;

type Reader = EventTarget & Record<(typeof READER_METHODS)[number], (...args: unknown[]) => void>;
type ReadableBlob = Record<(typeof FILE_METHODS)[number], () => Promise<unknown>>;

export function watchFileReads({ patches, causes, work }: Probe): void {
  for (const name of READER_METHODS) {
    patches.wrap(FileReader.prototype as Reader, name, (read, args, reader) => {
      read(...args);
      const job = work.start(causes.current, 'file');
      causes.bind(reader, job.cause);
      reader.addEventListener('loadend', job.finish, { once: true });
    });
  }
  for (const name of FILE_METHODS) {
    // The probe reads blobs of its own, which are no files.
    patches.wrap(Blob.prototype as ReadableBlob, name, (read, _, blob) =>
      blob instanceof File ? causes.resume(work.start(causes.current, 'file'), read()) : read(),
    );
  }
}
