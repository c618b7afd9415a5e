import { constants, createReadStream } from 'node:fs';
import { access, mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, parse, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Failure, messageOf } from '../../utils/lib/failure';
import { MAX_FILE_BYTES } from '../../utils/protocol/blobs';
import { WrongCall } from './flags';

/** What some system forbids in a file's name, or would read as a path or a hidden file. */
const UNSAFE_IN_NAME = /[\p{Cc}\p{Bidi_Control}<>:"/\\|?*]|^\./gu;
/** File systems take 255 bytes in a name. These leave room for a copy's number. */
const LONGEST_STEM_BYTES = 220;
const LONGEST_ENDING_BYTES = 20;

/** npm runs us in the project's folder, and keeps the caller's in INIT_CWD. An MCP client has no shell to expand `~`. */
export function callersPath(path: string, env: NodeJS.ProcessEnv): string {
  return resolve(
    env.INIT_CWD ?? '.',
    path.replace(/^~(?=$|[/\\])/, () => homedir()),
  );
}

export async function readInput(path: string): Promise<Buffer> {
  const bytes = await buffer(createReadStream(path, { end: MAX_FILE_BYTES })).catch((error) => {
    throw new WrongCall(`Cannot read ${path}: ${messageOf(error)}`);
  });
  if (bytes.length > MAX_FILE_BYTES) throw new WrongCall(`${path} is larger than 10 MB. Split it.`);
  return bytes;
}

/** Finds out before a run, not after it, that `replaceFile` would fail. Gives the path with links followed. */
export async function checkReplaceable(path: string): Promise<string> {
  try {
    const existing = await stat(path).catch(() => undefined);
    if (existing && !existing.isFile()) throw new Error('it is not a plain file.');
    const target = existing ? await realpath(path) : path;
    await access(join(dirname(target), '/'), constants.W_OK);
    return target;
  } catch (error) {
    throw new WrongCall(`Cannot write ${path}: ${messageOf(error)}`);
  }
}

export async function prepareFolder(path: string): Promise<string> {
  try {
    await mkdir(path, { recursive: true });
    await access(path, constants.W_OK);
    return path;
  } catch (error) {
    throw new WrongCall(`Cannot write into ${path}: ${messageOf(error)}`);
  }
}

/** The file is either as it was or complete, never half written. */
export async function replaceFile(path: string, content: string): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, content);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw new Failure(`Cannot write ${path}: ${messageOf(error)}`);
  }
}

/** Writes a new file in `folder`, numbering it if the name is taken, and gives its path. A model chose the name. */
export async function addFile(folder: string, wantedName: string, bytes: Uint8Array): Promise<string> {
  const { name, ext } = fitted(wantedName.replace(UNSAFE_IN_NAME, '_') || 'file');
  for (let copy = 1; ; copy++) {
    const path = join(folder, copy === 1 ? name + ext : `${name} (${copy})${ext}`);
    try {
      await writeFile(path, bytes, { flag: 'wx' });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST')
        throw new Failure(`Cannot write ${path}: ${messageOf(error)}`);
    }
  }
}

function fitted(whole: string): { name: string; ext: string } {
  const parsed = parse(whole);
  const { name, ext } = Buffer.byteLength(parsed.ext) > LONGEST_ENDING_BYTES ? { name: whole, ext: '' } : parsed;
  // It stops before a character that does not fit whole.
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(LONGEST_STEM_BYTES));
  return { name: name.slice(0, read), ext };
}
