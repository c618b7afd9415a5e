import type { ActionResult } from '../../../protocol/page-acting';
import { surfaceOf } from '../../dom/key-sinks';
import { matches } from '../../dom/members';
import { type ActionContext, failed } from '../action-context';
import { giveCaret, typeAtCaret } from '../type';
import type { Entry } from './read-back';
import { fillRichText } from './rich-text';

/** Lines that are hidden from screen readers, since the field speaks for them, or a margin for their numbers. */
const EDITOR_PARTS = 'pre[role=presentation], [class*=gutter i]';

/** A code editor's text can be replaced. A terminal only takes keys, and runs what a line end follows. */
export async function fillKeySink(sink: HTMLElement, entry: Entry, context: ActionContext): Promise<ActionResult> {
  if (matches(sink, '[aria-multiline=true]') || surfaceOf(sink).querySelector(EDITOR_PARTS))
    return fillRichText(sink, entry, context);
  if (!entry.text || /[\r\n\t]/.test(entry.text))
    return failed(`${context.mention(sink)} takes keys and holds no text, so nothing was done.`, 'Use type or press.');
  await giveCaret(sink, context);
  return typeAtCaret(entry, context);
}
