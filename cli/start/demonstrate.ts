import { siteOf } from '../../utils/safety/sites/sites';
import type { BrowserName } from '../browser/engine';
import { launchBrowser } from '../browser/launch';
import { openRemote } from '../browser/remote';
import { TASK } from '../common/names';
import { practiceRoutine } from '../practice-site/routine';
import { servePracticeSite } from '../practice-site/server';
import type { Answerer } from '../task/cards';
import { plainPrinter } from '../task/output';
import { Runner } from '../task/runner';
import { openTerminal } from '../task/terminal';

/** With no display, shows Errand at work by replaying the practice routine headless. Tells whether it finished. */
export async function demonstrate(name: BrowserName, interrupted: AbortSignal): Promise<boolean> {
  const site = await servePracticeSite();
  console.log(`There is no display, so this runs the practice routine in headless ${name}, on ${site.url()}`);
  console.log(
    'It is a routine: saved steps, with no model involved. The tools and the approval cards are the real ones.\n',
  );

  const terminal = openTerminal();
  const approval = {
    approves: true,
    why: 'There is no terminal to ask on. Errand approves this on the practice site alone.',
  };
  const answerer: Answerer = {
    ruling: (card) => (!terminal && card.site === siteOf(site.url()) ? approval : undefined),
    terminal,
    say: console.log,
  };
  const engine = await launchBrowser(name);
  try {
    const runner = new Runner(await openRemote(engine), { answerer, print: plainPrinter(console.log) }, interrupted);
    const finished = await runner.runAll([{ routine: practiceRoutine(site.url()) }]);
    console.log(`\nThe site's server received: ${site.writes.join(', ') || 'no write'}.`);
    console.log(`For a task of your own with a model, see: ${TASK} --help`);
    return finished.length > 0;
  } finally {
    await engine.close();
  }
}
