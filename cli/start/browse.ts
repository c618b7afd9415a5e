import { once } from 'node:events';
import { join } from 'node:path';
import { Failure, messageOf } from '../../utils/lib/failure';
import type { SendCommand } from '../../utils/protocol/commands';
import { sameName } from '../../utils/protocol/routines';
import type { BrowserName, Engine } from '../browser/engine';
import { launchBrowser } from '../browser/launch';
import { openRemote } from '../browser/remote';
import { Tabs } from '../browser/tabs';
import { oneLine } from '../common/printable';
import { withLock } from '../lock.js';
import { practiceRoutine } from '../practice-site/routine';
import { servePracticeSite } from '../practice-site/server';
import { takeBackLent } from '../task/lend';
import { setUpModel } from './model';

/** Any free port is used when this one is taken. */
const SITE_PORT = 4280;

/** Opens a browser on the practice site, and returns when it has been closed. */
export function browse(name: BrowserName, profile: string, interrupted: AbortSignal): Promise<void> {
  const lock = join(profile, 'errand.lock');

  async function stayOpen(): Promise<void> {
    const engine = await launchBrowser(name, { headed: true, profile });
    try {
      interrupted.throwIfAborted();
      await welcome(engine, profile);
      if (!interrupted.aborted) await Promise.race([engine.closed, once(interrupted, 'abort')]);
    } finally {
      await engine.close();
    }
  }

  return withLock(lock, stayOpen, () => {
    throw new Failure(`Another Errand has this profile open. Close its browser, or if there is none, delete ${lock}`);
  });
}

async function welcome(engine: Engine, profile: string): Promise<void> {
  const site = await servePracticeSite(SITE_PORT);
  const remote = await openRemote(engine);
  await takeBackLent(remote, profile);
  const model = await setUpModel(remote.command, process.env).catch((error) => {
    console.error(`The model could not be set up: ${oneLine(messageOf(error))}`);
  });
  await offerRoutine(remote.command, site.url());
  await (await Tabs.from(remote.page)).open(site.url());
  await engine.openPanel(remote.page);
  await remote.page.close();

  console.log(`Practice site: ${site.url()}`);
  if (model) {
    console.log(`Model: ${oneLine(`${model.model} at ${model.baseUrl}`)}`);
    console.log('Try this in the panel: turn off the newsletter and delete my old address');
  } else {
    console.log('No model is set up yet. Choose one in the panel, or run the practice routine there: it needs none.');
  }
  console.log(
    'Google refuses sign-in in a browser that a program drives, like this one. For such sites, install Errand in your own browser: see README.md.',
  );
  console.log('Close the browser or press Ctrl-C to end.');
}

/** The site's port can differ from the last start's. The user's edits to the steps are kept. */
async function offerRoutine(command: SendCommand, url: string): Promise<void> {
  const fresh = practiceRoutine(url);
  const { routines } = await command('listRoutines', {});
  const saved = routines.find(({ routine }) => sameName(routine.name, fresh.name))?.routine;
  // The user may have a routine of their own by that name.
  if (saved && saved.description !== fresh.description) return;
  await command('saveRoutine', { json: JSON.stringify({ ...(saved ?? fresh), url }), replaces: fresh.name });
}
