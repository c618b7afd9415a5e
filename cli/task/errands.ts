import { decodeText } from '../../utils/files/text';
import { messageOf } from '../../utils/lib/failure';
import { z } from '../../utils/lib/zod';
import { MAX_MESSAGE_LENGTH } from '../../utils/protocol/cards';
import { readInput } from '../common/files';
import { blaming, WrongCall } from '../common/flags';

const EXAMPLE = '{"url": "https://example.com", "task": "Find the opening hours"}';

const text = z.string({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be text') }).trim();

export const urlSchema = text.refine(
  (url) => /^(https?:\/\/|file:\/\/|chrome:\/\/|about:)/i.test(url) && URL.canParse(url),
  'must be a whole address, such as https://example.com',
);
export const taskSchema = text
  .min(1, 'is empty')
  .max(MAX_MESSAGE_LENGTH, `is longer than ${MAX_MESSAGE_LENGTH} characters`);

const errandSchema = z.object({ url: urlSchema, task: taskSchema }, 'is not an object');
/** A task and the page where it starts. */
export type Errand = z.infer<typeof errandSchema>;

/** Reads a JSON Lines file of errands. One bad line refuses the whole file, before anything has run. */
export async function readErrands(path: string): Promise<Errand[]> {
  const bytes = await readInput(path);
  const lines = blaming(path, () => decodeText(bytes)).split(/\r\n?|\n/);
  const errands = lines.flatMap((line, index) => (line.trim() ? [parseLine(line, `${path}, line ${index + 1}`)] : []));
  if (errands.length === 0) throw new WrongCall(`${path} holds no tasks. Write one a line, like ${EXAMPLE}`);
  return errands;
}

function parseLine(line: string, place: string): Errand {
  const refuse = (fault: string) => new WrongCall(`${place}: ${fault}. Each line must be like ${EXAMPLE}`);
  let value: unknown;
  try {
    // Trimming also drops the byte order mark of a file that was appended to another.
    value = JSON.parse(line.trim());
  } catch (error) {
    throw refuse(`it is not JSON (${messageOf(error)})`);
  }
  const parsed = errandSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path: [key], message }) => `${key ? `"${String(key)}"` : 'it'} ${message}`);
  throw refuse(faults.join(', and '));
}
