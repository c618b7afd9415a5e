// What a browser does for a key. It does none of it for a synthetic one.
import { matches } from '../../dom/members';
import { closest } from '../../dom/tree';
import { defaultButtonOf, fieldsIn, formOf } from '../facts/forms';
import { scrollerFor, scrollToward } from '../scroll';
import { type Chord, isCharacter } from '../values/keys';
import { announceChoice, edit, type InputType, isTextInput, moveCaret, selectAll, takesText } from './editing';
import { fire, moveFocus, radioGroupOf, tabStopAfter } from './focus';
import { isShortcut, type KeyDefault, keyTarget } from './keyboard';
import { selectedText } from './selection';

type Effect = () => void;

const BUTTONS = 'button, summary, input:is([type=button], [type=submit], [type=reset], [type=image])';
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const EDITING_SHORTCUTS: Record<string, InputType> = {
  z: 'historyUndo',
  Z: 'historyRedo',
  y: 'historyRedo',
  b: 'formatBold',
  i: 'formatItalic',
  u: 'formatUnderline',
};
/** Direction, unit, and the unit with Control held. */
const CARET_MOVES: Record<string, [string, string, string]> = {
  ArrowLeft: ['left', 'character', 'word'],
  ArrowRight: ['right', 'character', 'word'],
  ArrowUp: ['backward', 'line', 'line'],
  ArrowDown: ['forward', 'line', 'line'],
  Home: ['backward', 'lineboundary', 'documentboundary'],
  End: ['forward', 'lineboundary', 'documentboundary'],
};
const SCROLLS = { PageDown: 'down', ' ': 'down', PageUp: 'up', Home: 'top', End: 'bottom' } as const;

export function defaultOf(chord: Chord, target: Element): KeyDefault | undefined {
  // A page may move the focus as the key goes down, and what has it then was never inspected.
  const whileFocused = (effect: Effect) => () => keyTarget() === target && effect();
  if (isActivatedBy(chord, target)) {
    return { [chord.key === ' ' ? 'up' : 'down']: whileFocused(() => (target as HTMLElement).click()) };
  }
  const down = effectOf(chord, target);
  return down && { down };
}

export function isActivatedBy({ key }: Chord, target: Element): boolean {
  if (key === 'Enter') return matches(target, `${BUTTONS}, a[href], area[href]`);
  return key === ' ' && matches(target, `${BUTTONS}, input:is([type=checkbox], [type=radio])`);
}

/** https://html.spec.whatwg.org/#implicit-submission */
export function submitsOnEnter(field: Element): boolean {
  const form = field instanceof HTMLInputElement ? field.form : null;
  if (!form) return false;
  return (
    defaultButtonOf(form) !== undefined ||
    fieldsIn(form).filter((each) => matches(each, 'input') && isTextInput(each)).length <= 1
  );
}

function effectOf(chord: Chord, target: Element): Effect | undefined {
  const { key, shiftKey = false } = chord;
  if (key === 'Tab') return isShortcut(chord) ? undefined : () => tab(shiftKey);
  if (key === 'Escape') return () => dismiss(target);
  if (key === 'Enter' && submitsOnEnter(target)) return () => submit(target);
  if (key === 'a' && (chord.ctrlKey || chord.metaKey))
    return () => selectAll(takesText(target) ? target : document.body);
  return stepOf(key, target) ?? (takesText(target) ? editOf(chord, target) : scrollOf(chord, target));
}

function tab(backwards: boolean): void {
  const from = keyTarget();
  const next = tabStopAfter(from, backwards);
  // From a page's only stop, the focus goes on to the browser.
  moveFocus(next === from ? undefined : next);
  if (next !== from && next instanceof HTMLInputElement && isTextInput(next)) next.select();
}

function dismiss(target: Element): void {
  const popover = [...document.querySelectorAll<HTMLElement>(':popover-open:not([popover=manual])')].at(-1);
  const modal = closest(target, 'dialog:modal') ?? [...document.querySelectorAll('dialog:modal')].at(-1);
  if (popover) popover.hidePopover();
  else if (modal && matches(modal, ':not([closedby=none])') && fire(modal, new Event('cancel', { cancelable: true }))) {
    (modal as HTMLDialogElement).close();
  }
}

function submit(field: Element): void {
  const form = formOf(field);
  const button = form && defaultButtonOf(form);
  if (button) (button as HTMLElement).click();
  else if (form?.isConnected) HTMLFormElement.prototype.requestSubmit.call(form);
}

/** Arrows in a radio group, a select, a number or a slider. */
function stepOf(key: string, target: Element): Effect | undefined {
  const step = STEPS[key];
  if (!step) return undefined;
  const radios = radioGroupOf(target).filter((radio) => !radio.disabled);
  if (radios.length > 0) {
    return () => {
      const next = radios.at((radios.indexOf(target as HTMLInputElement) + step) % radios.length);
      moveFocus(next);
      next?.click();
    };
  }
  if (target instanceof HTMLSelectElement) {
    const options = [...target.options].filter((option) => option.selected || !matches(option, ':disabled'));
    const next = options[options.findIndex((option) => option.selected) + step];
    return () => next && announceChoice(Object.assign(target, { selectedIndex: next.index }));
  }
  const isVertical = key === 'ArrowUp' || key === 'ArrowDown';
  if (!matches(target, isVertical ? 'input:is([type=number], [type=range])' : 'input[type=range]')) return undefined;
  return () => {
    const input = target as HTMLInputElement;
    const by = isVertical ? -step : step;
    if (input.step === 'any') input.valueAsNumber = Number(input.value) + by;
    else input.stepUp(by);
    announceChoice(input);
  };
}

function editOf(chord: Chord, target: Element): Effect | undefined {
  const { key, shiftKey } = chord;
  const caret = CARET_MOVES[key];
  if (caret) return () => moveCaret(target, caret[0], caret[isShortcut(chord) ? 2 : 1], shiftKey);
  if (key === 'Backspace' || key === 'Delete') return () => erase(target, key === 'Backspace', isShortcut(chord));
  const shortcut = EDITING_SHORTCUTS[key];
  if (isShortcut(chord)) return shortcut && (() => edit(shortcut));
  if (key === 'Enter' && !matches(target, 'input')) {
    return () => edit(shiftKey || isTextInput(target) ? 'insertLineBreak' : 'insertParagraph');
  }
  return isCharacter(key) ? () => edit('insertText', key) : undefined;
}

function erase(target: Element, isBack: boolean, isWord: boolean): void {
  if (isWord && !selectedText()) moveCaret(target, isBack ? 'backward' : 'forward', 'word', true);
  edit(isBack ? 'deleteContentBackward' : 'deleteContentForward');
}

function scrollOf({ key }: Chord, target: Element): Effect | undefined {
  const direction = SCROLLS[key as keyof typeof SCROLLS];
  return direction && (() => scrollToward(scrollerFor(target, direction), direction));
}
