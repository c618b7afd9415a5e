import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../utils/lib/failure';

/** A command's own output may be JSON. */
const TO_STDERR = ['ignore', 2, 2];

/** Installs what the package.json in `folder` names, unless it is there. Large tools keep one of their own. */
export function requireNpmPackages(folder) {
  const manifestOf = (...path) => {
    const file = join(folder, ...path, 'package.json');
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  };
  const isInstalled = ([name, version]) => manifestOf('node_modules', name).version === version.replace(/^npm:.*@/, '');
  // npm writes this file last.
  const isWhole = existsSync(join(folder, 'node_modules', '.package-lock.json'));
  if (isWhole && Object.entries(manifestOf().dependencies).every(isInstalled)) return;
  console.error(`Installing the packages of ${folder}`);
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['ci', ...flags], { cwd: folder, stdio: TO_STDERR, shell: process.platform === 'win32' });
}

/** The path of `program` in the conda-forge environment at `prefix`, which is made of `packages` if it is missing. */
export function requireCondaProgram(prefix, program, packages) {
  const path = join(prefix, 'bin', program);
  if (existsSync(path)) return path;
  console.error(`Installing conda-forge's ${packages.join(', ')} into ${prefix}`);
  const create = ['create', '--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  if (spawnSync('micromamba', [...create, ...packages], { stdio: TO_STDERR }).status === 0) return path;
  throw new Failure(`Could not install ${packages.join(', ')}. This needs micromamba on the PATH.`);
}
