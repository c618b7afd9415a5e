// npm runs this after `npm ci` in a checkout, and before it makes a package of one: for `npm pack` or a git URL.
import { env, exit } from 'node:process';

/** npm names the package's source only when it is making a package. A checkout builds later, on demand. */
const isPacking = Boolean(env.npm_package_resolved);
/** npm passes --global on to the install in its temporary clone, and the two installs then wreck each other's files. */
const isGlobalFromGit = env._PACOTE_NO_PREPARE_ && env.npm_config_global === 'true';

if (isGlobalFromGit) {
  console.error('npm cannot build a git URL during a global install. Run "npm pack URL", then install that file.');
  exit(1);
} else if (isPacking) {
  await import('./bootstrap.js');
  const { buildPackage } = await import('./package');
  await buildPackage();
} else {
  const { prepare } = await import('wxt');
  await prepare({});
}
