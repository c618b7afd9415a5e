import { Failure } from '../../utils/lib/failure';
import { z } from '../../utils/lib/zod';
import { idOfUnpacked } from '../browser/chromium';
import { ensureBuilt, extensionDirectory } from '../build';
import { ERRAND_COMMAND, NO_PROFILE, quoteForShell, register, unregister, usedPlaces } from '../clients/registration';
import { parseFlags, WrongCall } from '../common/flags';
import { DOCTOR } from '../common/names';

const flagsSchema = z.object({
  'extension-id': z
    .array(z.string().regex(/^[a-p]{32}$/, "must be 32 letters from a to p, as Errand's Settings show it"))
    .default([]),
});

export async function install(args: string[]): Promise<void> {
  const { flags, words } = parseFlags(args, flagsSchema);
  if (words.length > 0) throw new WrongCall('install takes no other words. --help lists the flags.');
  const places = usedPlaces();
  if (places.length === 0) throw new Failure(`${NO_PROFILE} Start your browser once, then try again.`);
  const engines = [...new Set(places.map(({ engine }) => engine))];
  for (const engine of engines) await ensureBuilt(engine);
  const own = engines.includes('chromium') ? [idOfUnpacked(extensionDirectory('chromium'))] : [];
  await register(places, [...own, ...flags['extension-id']]);

  console.log(`Registered for ${places.map(({ title }) => title).join(', ')}.

In your browser, open Errand's Settings and turn on the switch under "Other agents".
If the browser does not have Errand yet, load it from:
${engines.map((engine) => `  ${extensionDirectory(engine)}`).join('\n')}

Then add Errand to your agent:
${linesForClients()}

"${DOCTOR}" checks each link.`);
}

export async function uninstall(args: string[]): Promise<void> {
  if (args.length > 0) throw new WrongCall('uninstall takes no flags.');
  const titles = (await unregister()).map(({ title }) => title);
  console.log(titles.length > 0 ? `Removed from ${titles.join(', ')}.` : 'Errand was not registered with any browser.');
  console.log(`A browser that is running stays reachable until you turn off "Other agents" in Errand's Settings.`);
}

function linesForClients(): string {
  const [command, ...args] = [...ERRAND_COMMAND, 'mcp'];
  const line = [command, ...args].map((word) => quoteForShell(word)).join(' ');
  return `  Claude Code   claude mcp add --scope user errand -- ${line}
  Codex         codex mcp add errand -- ${line}
  Cursor        in ~/.cursor/mcp.json: ${JSON.stringify({ mcpServers: { errand: { command, args } } })}
  VS Code       in .vscode/mcp.json: ${JSON.stringify({ servers: { errand: { type: 'stdio', command, args } } })}`;
}
