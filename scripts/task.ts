// `npm run task`
import { launchBrowser } from './browser/launch';
import { openRemote } from './browser/remote';
import { ensureBuilt } from './build';
import { main } from './cli/main';
import { readOptions, USAGE } from './task/options';
import { runErrands } from './task/run';

await main(async (interrupted) => {
  const options = await readOptions(process.argv.slice(2), process.env);
  if (options === 'help') {
    console.log(USAGE);
    return 0;
  }
  await ensureBuilt(options.browser);
  interrupted.throwIfAborted();
  const engine = await launchBrowser(options.browser, { headed: options.headed });
  try {
    return (await runErrands(await openRemote(engine), options, interrupted)) ? 0 : 1;
  } finally {
    await engine.close();
  }
});
