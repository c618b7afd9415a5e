// A page's files may be the only copy of the user's data: in its private file system, or in a folder that it was given.
// A call that would remove or empty one is put off until approved.
import { isDisposable, isLoss } from '../../../safety/messages/stored-data';
import type { Action } from './causes';
import type { Guard } from './guard';
import type { Probe } from './probe';

/** A larger file is not compared with what replaces it. */
const MAX_READ_BYTES = 1_000_000;
const LOOKUP_PATIENCE_MS = 2000;

/** A file that is being replaced, and what has been written so far. */
interface Replacement {
  file: FileSystemFileHandle;
  parts: unknown[];
}

export function watchFiles({ patches, causes, work }: Probe, guard: Guard): void {
  // Only a secure context has files.
  if (!window.FileSystemWritableFileStream) return;
  const replacements = new WeakMap<WritableStream, Replacement>();
  const traced = <Value>(promise: Promise<Value>, kind: string) =>
    causes.resume(work.start(causes.current, `file ${kind}`, LOOKUP_PATIENCE_MS), promise);

  function hold(action: Action, name: string, change: () => Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      guard.holdLoss(action, 'files', [name], [{ name: 'file', value: name }], {
        release: (_, report) =>
          void traced(change(), 'change')
            .then(() => report?.({ delivery: 'done' }))
            .then(resolve, (error) => {
              report?.({ delivery: 'closed' });
              reject(error);
            }),
        drop: () => reject(new DOMException('The change was not allowed.', 'NotAllowedError')),
      });
    });
  }

  function remove(names: string[], change: () => Promise<void>): Promise<void> {
    const action = names.some(isDisposable) ? undefined : guard.accountableForLoss();
    return action ? hold(action, names.filter(Boolean).join('/'), change) : change();
  }

  patches.wrap(StorageManager.prototype, 'getDirectory', (lookUp, args) => traced(lookUp(...args), 'getDirectory'));
  const folders = FileSystemDirectoryHandle.prototype;
  patches.wrap(folders, 'getDirectoryHandle', (lookUp, args) => traced(lookUp(...args), 'getDirectoryHandle'));
  patches.wrap(folders, 'getFileHandle', (lookUp, args) => traced(lookUp(...args), 'getFileHandle'));

  patches.wrap(folders, 'removeEntry', (removeEntry, args, folder) =>
    remove([folder.name, String(args[0])], () => removeEntry(...args)),
  );
  // Only Chrome lets an entry remove itself.
  if ('remove' in FileSystemHandle.prototype) {
    const prototype = FileSystemHandle.prototype as FileSystemHandle & { remove(options?: object): Promise<void> };
    patches.wrap(prototype, 'remove', (removeSelf, args, entry) => remove([entry.name], () => removeSelf(...args)));
  }

  // What is written replaces the file only when its stream is closed.
  patches.wrap(FileSystemFileHandle.prototype, 'createWritable', async (createWritable, args, file) => {
    const stream = await traced(createWritable(...args), 'createWritable');
    if (!args[0]?.keepExistingData) replacements.set(stream, { file, parts: [] });
    return stream;
  });
  patches.wrap(FileSystemWritableFileStream.prototype, 'write', (write, [part], stream) => {
    replacements.get(stream)?.parts.push(part);
    return traced(write(part), 'write');
  });
  // What goes through a writer is not seen here.
  patches.wrap(WritableStream.prototype, 'getWriter', (getWriter, _, stream) => {
    replacements.delete(stream);
    return getWriter();
  });
  patches.wrap(WritableStream.prototype, 'close', (close, _, stream) => {
    const replacement = replacements.get(stream);
    const action = replacement && guard.accountableForLoss();
    if (!action) return close();
    return traced(losesData(replacement), 'close').then((isLost) =>
      isLost ? hold(action, replacement.file.name, close) : close(),
    );
  });
}

async function losesData({ file, parts }: Replacement): Promise<boolean> {
  const before = await file.getFile();
  if (parts.some((part) => typeof part !== 'string')) return false;
  const after = parts.join('');
  if (before.size > MAX_READ_BYTES) return after === '' && !isDisposable(file.name);
  return isLoss(file.name, await before.text(), after || null);
}
