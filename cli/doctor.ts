// `npm run doctor` and `errand doctor`
import { z } from '../utils/lib/zod';
import { checkLinks } from './clients/checks';
import { parseFlags, WrongCall } from './common/flags';
import { main } from './common/main';
import { DOCTOR } from './common/names';
import { oneLine } from './common/printable';

const USAGE = `Checks each link from an MCP client to Errand in your browser, and says how to mend what is missing.

  ${DOCTOR}

Exits 0 when a browser answers, 1 when none does.`;

await main(async () => {
  const { flags, words } = parseFlags(process.argv.slice(2), z.object({ help: z.boolean().optional() }));
  if (words.length > 0) throw new WrongCall(USAGE);
  if (flags.help) {
    console.log(USAGE);
    return 0;
  }
  const { findings, isReachable } = await checkLinks();
  for (const { text, remedy } of findings) {
    console.log(remedy ? `missing  ${oneLine(text)}\n         ${remedy}` : `ok       ${oneLine(text)}`);
  }
  return isReachable ? 0 : 1;
});
