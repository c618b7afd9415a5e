// A key that would edit a field or leave it may be a command to the page instead. Only what follows it tells which.
import { matches } from '../dom/members';
import { isEditingHost } from '../dom/roles';
import { secretKindOfField } from '../dom/secrets';
import { focusedElement, parentOf } from '../dom/tree';

/** What may end an entry of a list. A field that empties after a letter or a digit has had its last one. */
const SEPARATOR = /^[\p{P} ]$/u;

export interface Stroke {
  keys: string;
  /** It is Enter or Tab, and no character. */
  isNamed?: boolean;
  /** The text of the field before the key. */
  text: string;
  /** Given what the field holds now. */
  wasTaken(now: string): boolean;
}

/** Call it before the page gets the key. Undefined for one that can only be typing. */
export function strokeIn(field: Element, text: string, event: KeyboardEvent): Stroke | undefined {
  const { key, shiftKey, isComposing } = event;
  if (isComposing || !(key === 'Enter' || key === 'Tab' || SEPARATOR.test(key))) return undefined;
  const markup = () => (isEditingHost(field) ? field.innerHTML : '');
  const [drawn, place] = [markup(), parentOf(field)];
  const isEmptied = (now: string) => text !== '' && now === '';
  const isUnchanged = (now: string) => now === text && markup() === drawn;
  const hasLeft = () => focusedElement() !== field || parentOf(field) !== place;
  const keys = shiftKey ? `Shift+${key}` : key;
  // Enter makes a new line, unless a chat box sends, now or soon, or a title passes the caret on.
  if (key === 'Enter')
    return { keys, text, isNamed: true, wasTaken: (now) => isEmptied(now) || isUnchanged(now) || hasLeft() };
  if (key === 'Tab') {
    // A grid moves its editor on, and a field for tags makes one as it is left. A text editor only indents.
    const indents = () => !matches(field, 'input') && !hasLeft();
    return { keys, text, isNamed: true, wasTaken: (now) => isEmptied(now) || (event.defaultPrevented && !indents()) };
  }
  // Half a number reads as no value.
  if (secretKindOfField(field) || matches(field, '[type=number]')) return undefined;
  return { keys: key === ' ' ? 'Space' : key, text, wasTaken: isEmptied };
}
