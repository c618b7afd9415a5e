// Tells which kind of field a ref is, and hands it to the code for that kind.

import { Failure } from '../../lib/failure';
import type { ActionOf } from '../../protocol/page-acting';
import { isKeySink } from '../dom/key-sinks';
import { fieldOf } from '../dom/labels';
import { matches } from '../dom/members';
import type { Refs } from '../dom/refs';
import { declaredRoleOf } from '../dom/roles';
import { isBareThumb } from '../dom/sliders';
import { textOf } from '../dom/text';
import { closest, contains, elementAt } from '../dom/tree';
import type { ActionContext, Perform, PreparedAction } from './action-context';
import { centreOf, requireEnabled } from './aim';
import { isDeclaredControl, isOperable, partsOf } from './facts/controls';
import { moveOn } from './facts/moves';
import { fillDateField, isDateField } from './fields/date-field';
import { fillSegments, segmentsOf } from './fields/date-segments';
import { prepareDropdown } from './fields/dropdown';
import { fillKeySink } from './fields/key-sink';
import { fillNativePicker, isNativePicker } from './fields/native-picker';
import { prepareOption, prepareSelect } from './fields/native-select';
import { echo, masked } from './fields/read-back';
import { fillRichText } from './fields/rich-text';
import { fillBareSlider, fillSlider } from './fields/slider';
import { fillText } from './fields/text';
import { prepareToggle } from './fields/toggle';
import { prepareUpload } from './fields/upload';
import { isRichText, isTextInput, takesText } from './input/editing';
import { dialogsInFront } from './open-dialogs';

/** The search field of a list that takes several choices. */
const TAKES_SEVERAL =
  ':is([class*=select-multiple i], [class*=select--multiple i], [class*=multiselect i]) [role=combobox]';

export function prepareFill(action: ActionOf<'fill'>, refs: Refs): PreparedAction {
  const shown = refs.resolve(action.ref);
  const field = fieldIn(shown);
  const prepared = prepareField(field, shown, action, refs);
  return {
    ...prepared,
    async perform(context) {
      requireEnabled(prepared.element, context);
      const result = await prepared.perform(context).catch((error: unknown) => {
        const cause = error instanceof Failure && dialogOver(field, context);
        throw cause ? new Failure(error.fact + cause, error.advice) : error;
      });
      return result.failed ? { ...result, report: result.report + dialogOver(field, context) } : result;
    },
  };
}

function prepareField(field: Element, shown: Element, action: ActionOf<'fill'>, refs: Refs): PreparedAction {
  const { value } = action;
  if (field instanceof HTMLSelectElement) return prepareSelect(field, value, refs);
  if (field instanceof HTMLOptionElement) return prepareOption(field, refs);
  const isUpload = action.named || matches(field, ':has(> input[type=file])');
  if (matches(field, 'input[type=file]') || (isUpload && !takesText(field))) {
    return prepareUpload(field, shown, action, refs);
  }
  const perform = fillerFor(field, action);
  if (perform) return { element: field, move: moveOn(field, 'edit', refs, masked(value, field)), perform };
  return (
    prepareToggle(field, shown, value, refs) ?? prepareDropdown(field, value, refs, () => fillerFor(field, action))
  );
}

/** A dialog that opens in the middle of a fill takes the keys, and is the likely cause of its failure. */
function dialogOver(field: Element, context: ActionContext): string {
  const { x, y } = centreOf(field);
  const dialog = dialogsInFront(elementAt(x, y)).find((each) => !contains(each, field));
  return dialog ? ` A dialog is open, and may be the cause: ${context.mention(dialog)} ${echo(textOf(dialog))}.` : '';
}

function fillerFor(field: Element, { value, revealed, mayHaveDecimalComma }: ActionOf<'fill'>): Perform | undefined {
  const entry = { text: revealed ?? value, isSecret: revealed !== undefined, mayHaveDecimalComma };
  if (isNativePicker(field)) return (context) => fillNativePicker(field, entry, context);
  if (isKeySink(field)) return (context) => fillKeySink(field as HTMLElement, entry, context);
  if (isBareThumb(field)) return (context) => fillBareSlider(field, value, context);
  if (declaredRoleOf(field) === 'slider') return (context) => fillSlider(field, value, context);
  if (segmentsOf(field, value)) return (context) => fillSegments(field, value, context);
  if (isTextInput(field) && !entry.isSecret && isDateField(field, value))
    return (context) => fillDateField(field, value, context);
  if (!entry.isSecret && /[,;]/.test(value) && matches(field, TAKES_SEVERAL)) return undefined;
  if (isTextInput(field) && takesText(field)) return (context) => fillText(field, entry, context);
  if (isRichText(field)) return (context) => fillRichText(field, entry, context);
  if (matches(field, '[role=spinbutton]:not(input)')) return (context) => fillSlider(field, value, context);
  return undefined;
}

/** A label's field, or the only field in a wrapper. */
function fieldIn(shown: Element): Element {
  // The search field of a list that takes several choices keeps none of them itself.
  const list = matches(shown, 'input[type=search]') && closest(shown, '[role=combobox]:has(select[multiple])');
  const field = list || fieldOf(shown);
  const mayWrap = !matches(field, 'input, select') && /^(?:textbox|spinbutton)$/.test(declaredRoleOf(field));
  if (isDeclaredControl(field) && !mayWrap) return field;
  const isField = (part: Element) => matches(part, 'input, select, textarea, [contenteditable=true], [role=slider]');
  const [inner, another] = takesText(field) ? [] : partsOf(field).filter((part) => isField(part) && isOperable(part));
  return inner && !another ? inner : field;
}
