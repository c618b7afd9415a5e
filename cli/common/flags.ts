import { type ParseArgsConfig, parseArgs } from 'node:util';
import { Failure, messageOf } from '../../utils/lib/failure';
import { z } from '../../utils/lib/zod';
import { BROWSER_NAMES } from '../browser/engine';

/** The command was called wrongly, so nothing was run. */
export class WrongCall extends Failure {}

export const browserFlag = z.enum(BROWSER_NAMES, 'must be chromium or firefox').default('chromium');

/** Each key of `schema` is a flag: a switch, a repeatable one or one with a value. `given` names those that were typed. */
export function parseFlags<Schema extends z.ZodObject>(
  args: string[],
  schema: Schema,
): { flags: z.output<Schema>; given: string[]; words: string[] } {
  const { values, positionals } = split(args, optionsOf(schema));
  const parsed = schema.safeParse(values);
  if (parsed.success) return { flags: parsed.data, given: Object.keys(values), words: positionals };
  throw new WrongCall(parsed.error.issues.map(({ path, message }) => `--${String(path[0])} ${message}.`).join('\n'));
}

function optionsOf(schema: z.ZodObject): ParseArgsConfig['options'] {
  const options = Object.entries(schema.shape).map(([name, flag]) => {
    const { type } = z.toJSONSchema(flag, { io: 'input' });
    const short = name === 'help' && { short: 'h' };
    return [name, { type: type === 'boolean' ? type : 'string', multiple: type === 'array', ...short }];
  });
  return Object.fromEntries(options);
}

function split(args: string[], options: ParseArgsConfig['options']) {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const [firstSentence] = messageOf(error).split(/\.\s/);
    throw new WrongCall(`${firstSentence}. --help lists the flags.`);
  }
}

/** Makes a refusal of what `source` holds a wrong call that names it. */
export function blaming<Value>(source: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof Failure ? new WrongCall(`${source}: ${error.message}`) : error;
  }
}
