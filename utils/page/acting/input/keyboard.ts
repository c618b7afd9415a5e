import { focusedElement } from '../../dom/tree';
import { type Chord, chordOf, isCharacter, MODIFIERS } from '../values/keys';
import { edit } from './editing';
import { fire } from './focus';

/** What the browser would do for a key that the page does not cancel, which it does not do for a synthetic one. */
export interface KeyDefault {
  down?(): void;
  up?(): void;
}

type KeyEventType = 'keydown' | 'keypress' | 'keyup';

export const IS_MAC = /Mac/.test(navigator.platform);

export const keyTarget = (): Element => focusedElement() ?? document.documentElement;

/** Presses and releases a key, on `target` or whatever has the focus. False if the page cancelled it. */
export function stroke(chord: Chord, byDefault: KeyDefault = {}, target?: Element): boolean {
  const send = (type: KeyEventType, key: Chord) => fire(target ?? keyTarget(), keyEvent(type, key));
  const held = Object.entries(MODIFIERS).filter(([, flag]) => chord[flag]);
  for (const [key] of held) send('keydown', { ...chord, ...chordOf(key) });
  const proceeds = send('keydown', chord) && (!hasKeypress(chord) || send('keypress', chord));
  if (proceeds) byDefault.down?.();
  if (send('keyup', chord) && proceeds) byDefault.up?.();
  for (const [key] of held) send('keyup', chordOf(key));
  return proceeds;
}

export function typeCharacter(character: string): boolean {
  return stroke(chordOf(character), { down: () => edit('insertText', character) });
}

export const isShortcut = ({ ctrlKey, metaKey, altKey }: Chord): boolean => Boolean(ctrlKey || metaKey || altKey);

const hasKeypress = (chord: Chord) => chord.key === 'Enter' || (isCharacter(chord.key) && !isShortcut(chord));

export function keyEvent(type: KeyEventType, chord: Chord): KeyboardEvent {
  const charCode = type !== 'keypress' ? 0 : isCharacter(chord.key) ? chord.key.codePointAt(0) : chord.keyCode;
  const keyCode = charCode || chord.keyCode;
  const init = { ...chord, keyCode, charCode, which: keyCode, bubbles: true, cancelable: true, composed: true };
  return new KeyboardEvent(type, { ...init, view: window });
}
