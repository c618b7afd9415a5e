// `npm start`

import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { servePracticeSite } from '../tests/site/server';
import { Failure, messageOf } from '../utils/protocol/failure';
import { z } from '../utils/protocol/zod';
import type { BrowserName, Engine } from './browser/engine';
import { launchBrowser } from './browser/launch';
import { openRemote } from './browser/remote';
import { Tabs } from './browser/tabs';
import { ensureBuilt } from './build';
import { browserFlag, parseFlags, WrongCall } from './cli/flags';
import { main } from './cli/main';
import { oneLine } from './cli/printable';
import { withLock } from './lock.js';
import { ROOT } from './paths';
import { setUpModel } from './start/model';

const USAGE = `Opens a browser with the extension and a practice site.

  npm start -- [--browser chromium|firefox] [--profile FOLDER]

The profile lasts from one start to the next, by default in .profiles.
The model comes from OPENAI_API_KEY, OPENAI_BASE_URL and OPENAI_MODEL where they are set.`;

const FLAGS = {
  browser: { type: 'string' },
  profile: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;
const flagsSchema = z.object({
  browser: browserFlag,
  profile: z.string().min(1, 'is empty').optional(),
  help: z.boolean().optional(),
});

/** Any free port is used when this one is taken. */
const SITE_PORT = 4280;

await main(async (interrupted) => {
  const { flags, words } = parseFlags(process.argv.slice(2), FLAGS, flagsSchema);
  if (flags.help) {
    console.log(USAGE);
    return 0;
  }
  if (words.length > 0)
    throw new WrongCall(`"${words[0]}" is not a flag. Flags go after --: npm start -- --browser firefox`);
  const profile = resolve(process.env.INIT_CWD ?? '.', flags.profile ?? join(ROOT, '.profiles', flags.browser));
  const lock = join(profile, 'errand.lock');
  await withLock(
    lock,
    () => browse(flags.browser, profile, interrupted),
    () => {
      throw new Failure(
        `Another "npm start" has this profile open. Close its browser, or if there is none, delete ${lock}`,
      );
    },
  );
  return 0;
});

async function browse(name: BrowserName, profile: string, interrupted: AbortSignal): Promise<void> {
  await ensureBuilt(name);
  interrupted.throwIfAborted();
  const engine = await launchBrowser(name, { headed: true, profile });
  try {
    interrupted.throwIfAborted();
    await welcome(engine);
    if (!interrupted.aborted) await Promise.race([engine.closed, once(interrupted, 'abort')]);
  } finally {
    await engine.close();
  }
}

async function welcome(engine: Engine): Promise<void> {
  const site = await servePracticeSite(SITE_PORT);
  const remote = await openRemote(engine);
  const model = await setUpModel(remote.command, process.env).catch((error) => {
    console.error(`The model could not be set up: ${oneLine(messageOf(error))}`);
  });
  await (await Tabs.from(remote.page)).open(site.url());
  await engine.openPanel(remote.page);
  await remote.page.close();

  console.log(
    model
      ? `Model: ${oneLine(`${model.model} at ${model.baseUrl}`)}`
      : 'No model is set up yet. Choose one in the panel.',
  );
  console.log(`Practice site: ${site.url()}`);
  console.log('Try this in the panel: turn off the newsletter and delete my old address');
  console.log('Close the browser or press Ctrl-C to end.');
}
