// After a restart, the journal has a routine that holds a secret only with that masked.
import { type Routine, routineSchema } from '../protocol/routines';
import type { Values } from './steps';

interface Start {
  routine: Routine;
  inputs: Values;
}

/** A secret's placeholder, or a card number's dots. */
const MASKED = /\{\{([\w-]+)\}\}|•+/g;

function isMaskedCopy(masked: string, whole: string): boolean {
  let from = 0;
  const pieces = masked.replace(MASKED, '\0').split('\0');
  return pieces.every((piece, index) => {
    const at = whole.indexOf(piece, from);
    from = at + piece.length;
    return index === 0 ? at === 0 : at >= 0;
  });
}

/**
 * Takes the routine from those that are `saved`, if it is there. Otherwise a saved secret's placeholder will do, since
 * that is typed as the secret. Undefined if something else was masked.
 */
export function unmask(stored: Start, saved: Routine[], secrets: string[]): Start | undefined {
  const textOf = (routine: Routine) => JSON.stringify(routineSchema.parse(routine));
  const own = saved.find(
    (each) => each.name === stored.routine.name && isMaskedCopy(textOf(stored.routine), textOf(each)),
  );
  const canBeTyped = (text: string) => [...text.matchAll(MASKED)].every(([, name = '']) => secrets.includes(name));
  if (!own && (stored.routine.url.match(MASKED) || !canBeTyped(JSON.stringify(stored.routine.steps)))) return undefined;

  const inputs = Object.entries(stored.inputs).map(([name, value]) => {
    const presetIn = (routine?: Routine) => routine?.inputs.find((input) => input.name === name)?.default;
    const whole = value === presetIn(stored.routine) ? presetIn(own) : undefined;
    return [name, whole ?? (canBeTyped(value) ? value : undefined)];
  });
  if (inputs.some(([, value]) => value === undefined)) return undefined;
  return { routine: own ?? stored.routine, inputs: Object.fromEntries(inputs) };
}
