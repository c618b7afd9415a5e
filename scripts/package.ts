import { copyFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { BROWSER_NAMES } from '../cli/browser/engine';
import { ensureBuilt } from '../cli/build';
import { readToolList } from '../cli/mcp/tool-list';
import { ROOT } from '../cli/paths';

/** As deep as cli/, so that code finds the package's root from either. */
const DIST = join(ROOT, 'dist');

/** Builds what the npm package ships: both extensions, their tool list, and the commands with the practice site as plain JavaScript. */
export async function buildPackage(): Promise<void> {
  for (const name of BROWSER_NAMES) await ensureBuilt(name);
  await readToolList();
  await rm(DIST, { recursive: true, force: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: ['start', 'task', 'mcp', 'doctor', 'native-host'].map((command) => `cli/${command}.ts`),
    outdir: DIST,
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
  });
  // The practice site reads it from beside its code.
  await copyFile(join(ROOT, 'cli/practice-site/style.css'), join(DIST, 'style.css'));
}
