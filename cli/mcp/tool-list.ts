import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from '../../utils/lib/zod';
import { ensureFresh } from '../build';
import { ROOT } from '../paths';

const TOOL_LIST = join(ROOT, '.output', 'client-tools.json');

const listedToolSchema = z.object({
  name: z.string(),
  description: z.string(),
  parameters: z.record(z.string(), z.unknown()),
  onlyReads: z.boolean().optional(),
  isUntrusted: z.boolean().optional(),
});
export type ListedTool = z.infer<typeof listedToolSchema>;

/**
 * The extension's tools, as a build step has described them. Their code runs only in a browser, and a client lists
 * them once, whether or not a browser is there yet.
 */
export async function readToolList(): Promise<ListedTool[]> {
  await ensureFresh(TOOL_LIST, async () => {
    const args = ['--import', './scripts/bootstrap.js', 'scripts/client-tools.ts', TOOL_LIST];
    await promisify(execFile)(process.execPath, args, { cwd: ROOT });
  });
  return z.array(listedToolSchema).parse(JSON.parse(await readFile(TOOL_LIST, 'utf8')));
}
