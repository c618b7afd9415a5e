// Where native hosts listen: one socket for each running browser, in a folder that only its user can enter.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { Failure } from '../../utils/lib/failure';
import { hostDirectory } from '../paths';

export const IS_WINDOWS = process.platform === 'win32';
/** macOS has the shortest limit. A longer path would be cut off without a word. */
const LONGEST_PATH_BYTES = 103;

const folder = () => join(hostDirectory(), 'sockets');

/** Windows keeps pipes outside the file system, so there a file only tells the pipe's name. Others may not write to it. */
const addressOf = (name: string) => (IS_WINDOWS ? `\\\\.\\pipe\\errand-${name}` : join(folder(), name));

/** `owner` names the browser and then its profile. The socket is removed when this process exits. */
export async function listenPrivately(server: Server, owner: string): Promise<void> {
  const name = `${owner}-${randomBytes(6).toString('hex')}`;
  const address = addressOf(name);
  if (Buffer.byteLength(address) > LONGEST_PATH_BYTES) throw new Failure(`${address} is too long for a socket's path.`);
  mkdirSync(folder(), { recursive: true, mode: 0o700 });
  // This fails for a folder of someone else's.
  chmodSync(folder(), 0o700);
  await once(server.listen(address), 'listening');
  process.on('exit', () => rmSync(join(folder(), name), { force: true }));
  if (IS_WINDOWS) writeFileSync(join(folder(), name), '');
  else chmodSync(address, 0o600);
}

/** Connects to the host that started last, of those that still run and whose owner begins with `wanted`. */
export async function connectToHost(wanted = ''): Promise<{ socket: Socket; owner: string } | undefined> {
  if (!statSync(folder(), { throwIfNoEntry: false })) return undefined;
  const startOf = (name: string) => statSync(join(folder(), name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const names = readdirSync(folder()).filter((name) => name.startsWith(wanted));
  for (const name of names.sort((one, other) => startOf(other) - startOf(one))) {
    const socket = connect(addressOf(name));
    try {
      await once(socket, 'connect');
      return { socket, owner: name.slice(0, name.lastIndexOf('-')) };
    } catch {
      // A host that was killed leaves its socket behind.
    }
  }
  return undefined;
}
