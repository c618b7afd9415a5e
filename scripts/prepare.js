// npm runs this after `npm ci` in a checkout, and before it makes a package of one: for `npm pack` or a git URL.
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { env, platform } from 'node:process';
import { inProject, readJson } from '../cli/project.js';

/** npm names the package's source only when it is making a package. A checkout builds later, on demand. */
const isPacking = Boolean(env.npm_package_resolved);
const isGlobal = env.npm_config_global === 'true';
/** It installs none of the tools. npm runs this script again, in the same clone, when it packs. */
const isStrayInstall = isGlobal && Boolean(env._PACOTE_NO_PREPARE_);

/**
 * npm passes --global on to the install in its temporary clone of a git URL. That puts a link to the clone where the
 * package is about to be unpacked, and the clone is then deleted. It also removes whatever was unpacked there
 * already, which is why the package bundles its dependencies.
 */
function undoStrayGlobalInstall() {
  const modules = platform === 'win32' ? 'node_modules' : 'lib/node_modules';
  const place = join(env.npm_config_global_prefix ?? '', modules, readJson('package.json').name);
  const isOurLink =
    existsSync(place) && lstatSync(place).isSymbolicLink() && realpathSync(place) === realpathSync(inProject(''));
  if (!isOurLink) return;
  rmSync(place);
  mkdirSync(place);
}

if (isPacking && !isStrayInstall) {
  if (isGlobal) undoStrayGlobalInstall();
  env.npm_config_global = 'false';
  await import('./bootstrap.js');
  const { buildPackage } = await import('./package');
  await buildPackage();
} else if (!isStrayInstall) {
  const { prepare } = await import('wxt');
  await prepare({});
}
