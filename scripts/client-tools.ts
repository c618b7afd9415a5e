// Writes the descriptions of the tools that an outside client may call into the file that the argument names.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { replaceFile } from '../cli/common/files';
import { ROOT } from '../cli/paths';
import { specOf } from '../utils/agent/specs';
import type { Tool } from '../utils/agent/tool';

const [target = ''] = process.argv.slice(2);
const bundle = `${target}.mjs`;

// The tools' modules load once the browser's API is an empty module. None of them is run.
await build({
  entryPoints: [join(ROOT, 'utils/tools/index.ts')],
  outfile: bundle,
  bundle: true,
  packages: 'external',
  format: 'esm',
  define: { 'import.meta.env': '{}' },
  alias: { 'webextension-polyfill': 'data:text/javascript,export default {}' },
});
const { CLIENT_TOOLS }: { CLIENT_TOOLS: Tool[] } = await import(pathToFileURL(bundle).href);
await rm(bundle);

const listed = CLIENT_TOOLS.map((tool) => ({
  ...specOf(tool),
  onlyReads: tool.onlyReads,
  isUntrusted: tool.isUntrusted,
}));
await replaceFile(target, JSON.stringify(listed));
