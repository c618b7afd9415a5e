// What is kept beside a saved routine names its inputs and its readings, which an edit may rename.
import type { Routine, SavedRoutine } from '../protocol/routines';
import { watchableIn } from './watches/check';

/** A name that has gone is taken to be the new one in its place. */
function follow(name: string, before: string[], after: string[]): string {
  const successor = before.length === after.length ? after[before.indexOf(name)] : undefined;
  return successor && !after.includes(name) && !before.includes(successor) ? successor : name;
}

const inputsOf = ({ inputs }: Routine): string[] => inputs.map(({ name }) => name);

export function withEdit(saved: SavedRoutine, routine: Routine): SavedRoutine {
  const { routine: old, inputs, watch } = saved;
  const values = Object.entries(inputs ?? {}).map(([name, value]) => [
    follow(name, inputsOf(old), inputsOf(routine)),
    value,
  ]);
  return {
    ...saved,
    routine,
    inputs: inputs && Object.fromEntries(values),
    watch: watch && { ...watch, value: follow(watch.value, watchableIn(old), watchableIn(routine)) },
  };
}
