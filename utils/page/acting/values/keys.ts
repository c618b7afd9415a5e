import { Failure } from '../../../lib/failure';

/** One key and the modifiers held with it, in the shape that `KeyboardEvent` takes. */
export interface Chord {
  key: string;
  code: string;
  keyCode: number;
  ctrlKey?: boolean;
  shiftKey?: boolean;
  altKey?: boolean;
  metaKey?: boolean;
}

/** Many libraries still read the legacy `keyCode`. */
const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`F${index + 1}`, 112 + index])),
};

/** The other keys of a US keyboard: what each types without and with Shift, its code and its key code. */
const PUNCTUATION: [string, string, number][] = [
  [' ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
  ...[...')!@#$%^&*('].map((shifted, digit): [string, string, number] => [
    digit + shifted,
    `Digit${digit}`,
    48 + digit,
  ]),
];

const SPELLINGS = new Map([
  ...Object.keys(KEY_CODES).map((key): [string, string] => [key.toLowerCase(), key]),
  ...Object.entries({
    ctrl: 'Control',
    cmd: 'Meta',
    command: 'Meta',
    option: 'Alt',
    return: 'Enter',
    esc: 'Escape',
    del: 'Delete',
    space: ' ',
    spacebar: ' ',
    plus: '+',
    up: 'ArrowUp',
    down: 'ArrowDown',
    left: 'ArrowLeft',
    right: 'ArrowRight',
  }),
]);

export const MODIFIERS = { Control: 'ctrlKey', Shift: 'shiftKey', Alt: 'altKey', Meta: 'metaKey' } as const;

export const isCharacter = (key: string): boolean => [...key].length === 1;

/** The chord that gives a named key or types a character. */
export function chordOf(key: string): Chord {
  if (!isCharacter(key)) return { key, code: key in MODIFIERS ? `${key}Left` : key, keyCode: KEY_CODES[key] ?? 0 };
  const upper = key.toUpperCase();
  if (/[a-z]/i.test(key)) return { key, code: `Key${upper}`, keyCode: upper.charCodeAt(0), shiftKey: key === upper };
  const [typed = '', code = '', keyCode = 0] = PUNCTUATION.find(([characters]) => characters.includes(key)) ?? [];
  return { key, code, keyCode, shiftKey: typed[1] === key };
}

/** Reads "Enter", "Control+a" or "shift + tab". */
export function parseChord(keys: string): Chord {
  const names = keys === ' ' ? [keys] : keys.trim().split(/(?<=[^+\s])\s*\+\s*(?=.)/);
  const spelt = names.map((name) => (isCharacter(name) ? name : SPELLINGS.get(name.toLowerCase().replace(/\s/g, ''))));
  const key = spelt.pop();
  if (!key || !spelt.every(isModifier)) {
    throw new Failure(`"${keys}" is not a key.`, 'Give one such as "Enter" or "Control+a"; to type text, use fill.');
  }
  // People write "Control+A" for the key that is labelled A, and do not mean Shift.
  const cased = spelt.includes('Shift') ? key.toUpperCase() : key.toLowerCase();
  const chord = chordOf(spelt.length > 0 && isCharacter(key) ? cased : key);
  for (const modifier of spelt) chord[MODIFIERS[modifier]] = true;
  return chord;
}

const isModifier = (name: string | undefined): name is keyof typeof MODIFIERS =>
  name !== undefined && name in MODIFIERS;

/** The one spelling of a chord that the gate and the reports use. */
export function spell(chord: Chord): string {
  const isShifted = isCharacter(chord.key) && !chord.ctrlKey && !chord.metaKey && !chord.altKey && chord.key !== ' ';
  const held = Object.entries(MODIFIERS).filter(([, flag]) => chord[flag] && !isShifted);
  return [...held.map(([name]) => name), chord.key === ' ' ? 'Space' : chord.key].join('+');
}
