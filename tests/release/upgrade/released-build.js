import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { extensionDirectory } from '../../../cli/build';
import { withLock } from '../../../cli/lock.js';
import { cacheDirectory, ROOT } from '../../../cli/paths';
import { attempt, succeed } from '../outside.js';

/** The folder of a commit's extension for one browser. It is built once, and kept in the cache. */
export async function releasedBuild(commit, browser) {
  const target = basename(extensionDirectory(browser));
  const folder = join(cacheDirectory(), 'releases', commit);
  await withLock(`${folder}.lock`, async () => {
    if (!existsSync(folder)) await build(commit, folder);
  });
  return join(folder, target);
}

/** Puts a build where the browser loads it from. Chromium names an unpacked extension, and its storage, by that path. */
export function install(build, folder) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(build, folder, { recursive: true });
}

async function build(commit, folder) {
  const { code } = await attempt(ROOT, ['git', 'cat-file', '-e', `${commit}^{commit}`]);
  if (code !== 0) {
    throw new Error(`The upgrade test builds commit ${commit}, which this clone lacks. Run "git fetch --unshallow".`);
  }
  const source = `${folder}-source`;
  rmSync(source, { recursive: true, force: true });
  mkdirSync(source);
  await succeed(ROOT, ['git', 'archive', '--output', join(source, 'source.tar'), commit]);
  await succeed(source, ['tar', '-xf', 'source.tar']);
  if (isInstalledHere(source)) symlinkSync(join(ROOT, 'node_modules'), join(source, 'node_modules'));
  else await succeed(source, ['npm', 'ci', '--ignore-scripts']);
  await succeed(source, ['npm', 'run', 'build']);
  // Last, so that a build that was cut short counts as missing.
  renameSync(join(source, '.output'), folder);
  rmSync(source, { recursive: true });
}

/** Other versions of its libraries would make a build that no user has. */
function isInstalledHere(source) {
  const packagesOf = (root) => JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')).packages;
  const here = packagesOf(ROOT);
  return Object.entries(packagesOf(source)).every(([path, { version }]) => !path || here[path]?.version === version);
}
