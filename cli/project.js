// What this copy of Errand is. Plain JavaScript with no dependency, since it is needed before anything is installed.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** @param {string} path */
export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
/** @param {string} path */
export const readJson = (path) => JSON.parse(readFileSync(inProject(path), 'utf8'));

/** An installed package holds builds and no source, and its folder is not ours to write in. */
export const IS_CHECKOUT = existsSync(inProject('wxt.config.ts'));

export function checkNode() {
  const oldest = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(oldest, 'en', { numeric: true }) >= 0) return;
  console.error(`Errand needs Node ${oldest} or newer, and this is ${process.versions.node}.`);
  process.exit(1);
}
