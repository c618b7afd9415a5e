import { defineTool } from '../actions/context';
import { type Keystrokes, planKeystrokes } from '../actions/keystrokes';
import { refuseMasked } from '../actions/supply';
import { ACTING_ROLES } from '../agent/tool';
import { msg } from '../i18n/messages';
import { movesOf } from '../journal/call-records';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { MOST_PRESSES } from '../protocol/page-acting';
import { placeOf } from '../routines/places';
import { MASK } from '../safety/secrets/recognise';

const LONGEST_TEXT = 5000;
const KEYS = new Map([
  ['\n', 'Enter'],
  ['\t', 'Tab'],
]);

export const type = defineTool({
  name: 'type',
  description: 'Type key by key at the caret, as in a terminal or a cell. \\n presses Enter.',
  parameters: z.object({ text: z.string(), ref: z.string().optional() }),
  roles: ACTING_ROLES,
  isOptional: true,
  label: () => msg('stepType'),
  routineSteps({ text, ref }, record) {
    const moves = movesOf(record);
    const secret = text.includes(MASK) ? moves[0] : moves.find(({ value }) => value?.includes(MASK));
    if (secret) return [{ type: 'hand_over', need: `Enter ${secret.target.name}.` }];
    return [{ type: 'type', text, target: ref && moves[0] ? placeOf(moves[0].target) : undefined }];
  },
  plan({ text, ref }, context) {
    refuseMasked(text);
    if (!text) throw new Failure('Give the `text` to type.', 'To empty a field, use fill.');
    const [start = '', ...parts] = text.replace(/\r\n?/g, '\n').split(/([\n\t])/);
    if (text.length > LONGEST_TEXT || parts.length > 2 * MOST_PRESSES) {
      throw new Failure(
        `One call types at most ${LONGEST_TEXT} characters, with ${MOST_PRESSES} line ends and tabs.`,
        'Use fill for more.',
      );
    }
    const rest = parts.filter(Boolean).map((part): Keystrokes => {
      const keys = KEYS.get(part);
      return keys ? { kind: 'press', keys, inText: true } : { kind: 'type', value: part };
    });
    // Even with nothing to type, this puts the caret into `ref`.
    return planKeystrokes(context, { kind: 'type', value: start, ref }, rest);
  },
});
