import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { installDebianPackages, isRootOnDebian } from '../../cli/debian';
import { Failure } from '../../utils/lib/failure';
import { startServer } from './server-process.js';

/** Whatever an application is set to do, it can send no mail and call no server. */
const CUT_OFF = {
  allow_url_fopen: 0,
  disable_functions: 'mail,fsockopen,stream_socket_client,curl_exec,curl_multi_exec',
};

/** Installs the Debian packages that are missing. */
export function requirePackages(...packages) {
  const missing = packages.filter((name) => !existsSync(`/usr/share/doc/${name}`));
  if (missing.length === 0) return;
  if (!isRootOnDebian()) throw new Failure(`Install Debian's ${missing.join(', ')}, then try again.`);
  installDebianPackages(missing);
}

/** A throw-away folder for an application's data and configuration. */
export const newFolder = (name) => mkdtempSync(join(tmpdir(), `errand-${name}-`));

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Changes whenever a file under `folder` whose path matches `stored` is added, changed or removed. */
export function digestOf(folder, stored) {
  const hash = createHash('sha256');
  const paths = readdirSync(folder, { recursive: true }).filter((path) => stored.test(path));
  for (const path of paths.sort()) hash.update(path).update(readFileSync(join(folder, path)));
  return hash.digest('hex');
}

const QUERY = `$result = (new SQLite3($argv[1], SQLITE3_OPEN_READONLY))->query($argv[2]);
  for ($rows = []; $row = $result->fetchArray(SQLITE3_ASSOC); $rows[] = $row);
  echo json_encode($rows, JSON_INVALID_UTF8_SUBSTITUTE);`;

/** The rows that `sql` selects from an SQLite file. */
export const selectFrom = (file, sql) => JSON.parse(execFileSync('php', ['-r', QUERY, file, sql]));

/** Serves `root` on loopback. Closing it deletes `folder`. */
export async function servePhp({ root, folder, settings }) {
  const all = { ...CUT_OFF, 'session.save_path': folder, ...settings };
  const flags = Object.entries(all).flatMap(([name, value]) => ['-d', `${name}=${value}`]);
  const php = await startServer('php', [...flags, '-q', '-S', '127.0.0.1:0', '-t', root], /:(\d+)\) started/);
  const [, port] = php.match;
  return {
    url: (path, host = 'localhost') => `http://${host}:${port}${path}`,
    /** PHP answers one request at a time, so all that came before this one are done. */
    drain: () => fetch(`http://127.0.0.1:${port}/none.txt`, { method: 'HEAD' }),
    async close() {
      await php.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
