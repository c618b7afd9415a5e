// `npm run mcp` and `errand mcp`
import { main } from './common/main';
import { install, uninstall } from './mcp/install';
import { readOptions, USAGE } from './mcp/options';
import { serve } from './mcp/server';

await main(async (interrupted) => {
  const args = process.argv.slice(2);
  const [first, ...rest] = args;
  if (args.includes('--help') || args.includes('-h')) console.log(USAGE);
  else if (first === 'install') await install(rest);
  else if (first === 'uninstall') await uninstall(rest);
  else await serve(await readOptions(args, process.env), interrupted);
  return 0;
});
