import { parseFlags, WrongCall } from '../../cli/common/flags';
import { flagsSchema } from '../../cli/task/flags';
import { z } from '../../utils/lib/zod';

export const USAGE = `Gives everyday tasks to a model, and checks each on the application's server.

  npm run -s eval -- --base-url URL --model NAME

  --base-url URL               the model's server; default OPENAI_BASE_URL, else OpenAI
  --model NAME                 default OPENAI_MODEL; the key comes from OPENAI_API_KEY
  --provider NAME              a preset, such as anthropic (with ANTHROPIC_API_KEY) or ollama, or a protocol
  --llama PATH                 serve this GGUF file, or folder with a SmolLM2 model, through llama.cpp
  --context-window TOKENS      how much the model can read at once
  --max-steps N                for each task
  --max-tokens N               for each task
  --max-minutes N              for each task; raise it for a model that replies slowly
  --browser chromium|firefox   default chromium
  --only NAME,NAME             ids of tasks, or names of applications
  --save-calls FOLDER          keep each task's calls there
  --replay FOLDER              play the calls that were kept there, with no model
  --playwright                 give the model Playwright MCP in place of Errand
  --list                       print the tasks, and run none
  --prove                      show that each check can fail and pass, with no browser or model
  --json                       one JSON object a line: each task, then the total

Exits 0 when every task passed, 1 when one failed, 2 on a wrong call.`;

const { 'max-steps': count, out: text, json: toggle } = flagsSchema.shape;
const SHARED = 'base-url model provider context-window max-steps max-tokens browser json help'.split(' ');
const schema = z.object({
  ...Object.fromEntries(SHARED.map((name) => [name, flagsSchema.shape[name]])),
  llama: text,
  only: text,
  'max-minutes': count,
  'save-calls': text,
  replay: text,
  playwright: toggle,
  list: toggle,
  prove: toggle,
});

export function readFlags(args) {
  const { flags, words } = parseFlags(args, schema);
  if (words.length > 0) throw new WrongCall(`"${words[0]}" is not a flag. Choose tasks with --only NAME,NAME.`);
  const rival = flags.replay && ['base-url', 'model', 'provider', 'llama'].find((name) => flags[name]);
  if (rival) throw new WrongCall(`--replay uses no model, so leave out --${rival}.`);
  return flags;
}
