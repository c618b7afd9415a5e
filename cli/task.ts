// `npm run task` and `errand task`
import { launchBrowser } from './browser/launch';
import { openRemote, type Remote } from './browser/remote';
import { ensureBuilt } from './build';
import { main } from './common/main';
import type { Answerer } from './task/cards';
import { runConnected } from './task/connect';
import { catchDownloads } from './task/downloads';
import { USAGE } from './task/flags';
import { lendSettings } from './task/lend';
import { readOptions, type TaskOptions } from './task/options';
import { type Printer, plainPrinter, printJson } from './task/output';
import { saveRoutine } from './task/routine';
import { Runner } from './task/runner';
import { openTerminal } from './task/terminal';

await main(async (interrupted) => {
  const options = await readOptions(process.argv.slice(2), process.env);
  if (options === 'help') {
    console.log(USAGE);
    return 0;
  }
  const print = options.json ? printJson : plainPrinter(console.error);
  if (options.connect) return (await runConnected(options, print, interrupted)) ? 0 : 1;
  await ensureBuilt(options.browser);
  interrupted.throwIfAborted();
  const engine = await launchBrowser(options.browser, { headed: options.headed, profile: options.profile });
  try {
    const remote = await openRemote(engine);
    const takeBack = await lendSettings(remote, options);
    return await work(remote, options, print, interrupted).finally(takeBack);
  } finally {
    await engine.close();
  }
});

async function work(remote: Remote, options: TaskOptions, print: Printer, interrupted: AbortSignal): Promise<number> {
  const { jobs, approve, allowedSites, out, files, routineFile } = options;
  const answerer: Answerer = {
    ruling: () =>
      approve === 'ask' ? undefined : { approves: approve === 'allow', why: `Answered by --approve ${approve}.` },
    terminal: openTerminal(),
    say: console.error,
  };
  const deliverDownloads =
    out && options.browser === 'chromium' ? await catchDownloads(remote.page.browser(), out, interrupted) : undefined;
  const finished = await new Runner(remote, { answerer, print, allowedSites, out, files }, interrupted).runAll(jobs);
  await deliverDownloads?.();
  if (routineFile && finished[0]) await saveRoutine(remote, finished[0], routineFile);
  return finished.length === jobs.length ? 0 : 1;
}
