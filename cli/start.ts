// `npm start` and `errand start`
import { join } from 'node:path';
import { z } from '../utils/lib/zod';
import { hasDisplay } from './browser/launch';
import { ensureBuilt } from './build';
import { callersPath } from './common/files';
import { browserFlag, parseFlags, WrongCall } from './common/flags';
import { main } from './common/main';
import { START } from './common/names';
import { profilesDirectory } from './paths';
import { browse } from './start/browse';
import { demonstrate } from './start/demonstrate';

const USAGE = `Opens a browser with the extension and a practice site.

  ${START} [--browser chromium|firefox] [--profile FOLDER]

The profile lasts from one start to the next, by default in ${profilesDirectory()}.
The model comes from OPENAI_API_KEY, OPENAI_BASE_URL and OPENAI_MODEL where they are set.
With no display, it runs the practice routine headless and prints its steps.`;

const flagsSchema = z.object({
  browser: browserFlag,
  profile: z.string().min(1, 'is empty').optional(),
  help: z.boolean().optional(),
});

await main(async (interrupted) => {
  const { flags, words } = parseFlags(process.argv.slice(2), flagsSchema);
  if (flags.help) {
    console.log(USAGE);
    return 0;
  }
  if (words.length > 0) {
    throw new WrongCall(`"${words[0]}" is not a flag. Give flags like this: ${START} --browser firefox`);
  }
  await ensureBuilt(flags.browser);
  interrupted.throwIfAborted();
  if (!hasDisplay()) return (await demonstrate(flags.browser, interrupted)) ? 0 : 1;
  const profile = callersPath(flags.profile ?? join(profilesDirectory(), flags.browser), process.env);
  await browse(flags.browser, profile, interrupted);
  return 0;
});
