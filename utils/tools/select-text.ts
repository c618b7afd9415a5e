import { defineTool } from '../actions/context';
import { frameWithText, planInFrames, planOnRefOrFocus } from '../actions/frames';
import { ACTING_ROLES } from '../agent/tool';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { movesOf } from '../journal/call-records';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { placeOf } from '../routines/places';

const LONGEST_TEXT = 2000;

export const selectText = defineTool({
  name: 'select_text',
  description: 'Select words, to format or type over them.',
  parameters: z.object({ text: z.string(), ref: z.string().optional() }),
  roles: ACTING_ROLES,
  isOptional: true,
  label: ({ text }) => msg('stepSelectText', quoted(text)),
  routineSteps({ text, ref }, record) {
    const [move] = movesOf(record);
    return [{ type: 'select_text', text, target: ref && move ? placeOf(move.target) : undefined }];
  },
  async plan({ text, ref }, context) {
    if (!text.trim() || text.length > LONGEST_TEXT)
      throw new Failure(`Give the \`text\` to select, of at most ${LONGEST_TEXT} characters.`);
    const action = { kind: 'select' as const, text, ref };
    const frameId = ref ? undefined : await frameWithText(context.workspace, text);
    return frameId === undefined ? planOnRefOrFocus(context, action) : planInFrames(context, [{ frameId, action }]);
  },
});
