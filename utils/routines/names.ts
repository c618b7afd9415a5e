// The names of routines, variables and columns.
import { fold } from '../lib/search';
import { BUILT_IN_VARIABLES } from './steps';

const WORDS_IN_A_ROUTINE = 4;
const WORDS_IN_A_VARIABLE = 5;

/** "E-mail address" names the input `email_address`. */
export const columnKey = (name: string): string => fold(name).replace(/[^\p{L}\p{M}\p{N}]/gu, '');

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];

const cut = (name: string, longest: number): string => [...name].slice(0, longest).join('');

/** The name, with a number after it if it is taken. */
function freeName(name: string, separator: string, taken: string[], keyOf: (name: string) => string): string {
  const keys = new Set(taken.map(keyOf));
  let free = name;
  for (let count = 2; keys.has(keyOf(free)); count++) free = `${cut(name, 55)}${separator}${count}`;
  return free;
}

export const freeRoutineName = (name: string, taken: string[]): string => freeName(name, '-', taken, fold);

export function freeVariableName(label: string, taken: string[]): string {
  const name = cut(wordsIn(label).slice(0, WORDS_IN_A_VARIABLE).join('_'), 50) || 'value';
  return freeName(name.replace(/^(?=\p{N})/u, '_'), '_', [...taken, ...BUILT_IN_VARIABLES], columnKey);
}

export const routineNameOf = (words: string): string =>
  cut(wordsIn(words).slice(0, WORDS_IN_A_ROUTINE).join('-'), 40) || 'routine';

/** Only the opening words are taken, since the rest of a task may hold what should not be kept, such as a password. */
export const nameFrom = (task: string): string =>
  routineNameOf(/^[\p{L}\p{M}\s]*(?![\p{L}\p{M}\p{N}])/u.exec(task)?.[0] ?? '');

/** The name that a mistyped one most likely means, if any is close. */
export function nearestName(typed: string, names: string[]): string | undefined {
  const wanted = fold(typed);
  const distances = names.map(fold).map((name) => (name.includes(wanted) ? 1 : editDistance(wanted, name)));
  const least = Math.min(...distances);
  return least <= Math.max(2, wanted.length / 3) ? names[distances.indexOf(least)] : undefined;
}

/** Levenshtein's. */
function editDistance(one: string, other: string): number {
  let previous = Array.from({ length: other.length + 1 }, (_, index) => index);
  for (let row = 0; row < one.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < other.length; column++) {
      const replacing = (previous[column] ?? 0) + Number(one[row] !== other[column]);
      current.push(Math.min(replacing, (previous[column + 1] ?? 0) + 1, (current[column] ?? 0) + 1));
    }
    previous = current;
  }
  return previous[other.length] ?? 0;
}
