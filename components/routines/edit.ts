// Changes to a routine. Each gives a new one, and leaves the old as it was.
import { branchesOf, type Routine, type RoutineStep } from '../../utils/protocol/routines';
import { variableFor } from '../../utils/routines/binding';
import { escapeText } from '../../utils/routines/steps';

/** Where a step is in the file, from `steps` on: `[2, 'otherwise', 0]`. */
export type Path = (string | number)[];

export const isSamePath = (one: Path | undefined, other: Path): boolean => String(one) === String(other);

/** The routine with other inputs, one for each that it had. Its address and its steps follow a renamed input. */
export function withInputs(routine: Routine, inputs: Routine['inputs']): Routine {
  const newNames = new Map(routine.inputs.map((input, index) => [input.name, inputs[index]?.name]));
  const { url, steps } = routine;
  return { ...routine, inputs, ...renamed({ url, steps }, (variable) => newNames.get(variable) ?? variable) };
}

/** Changes each use of a variable, and each name that a step saves under or tests. */
function mapVariables<Part>(
  part: Part,
  use: (name: string, isInAddress: boolean) => string,
  rename = (name: string) => name,
): Part {
  return JSON.parse(JSON.stringify(part), (key, value: unknown) => {
    if (typeof value !== 'string') return value;
    if (key === 'input' || key === 'saveAs') return rename(value);
    return value.replace(/(?<!\$)\$\{([^{}]+)\}/g, (_, name, at) => use(name, ['to', 'url'].includes(key) && at > 0));
  });
}

export const renamed = <Part>(part: Part, rename: (variable: string) => string): Part =>
  mapVariables(part, (name) => variableFor(rename(name)), rename);

/** What used the input gets its default as a fixed value. */
export function withoutInput(routine: Routine, name: string): Routine {
  const { url, steps, inputs } = routine;
  const value = inputs.find((input) => input.name === name)?.default ?? '';
  const fixed = (isInAddress: boolean) => (isInAddress ? encodeURIComponent(value.toWellFormed()) : escapeText(value));
  const use = (variable: string, isInAddress: boolean) =>
    variable === name ? fixed(isInAddress) : variableFor(variable);
  return { ...routine, inputs: inputs.filter((input) => input.name !== name), ...mapVariables({ url, steps }, use) };
}

/** The lists of steps inside a step, each with its title and its path from that step. */
export function listsIn(step: RoutineStep): { title: string; path: Path; steps: RoutineStep[] }[] {
  return branchesOf(step).map(([title, steps]) => ({
    title,
    steps,
    path: step.type === 'route' ? ['branches', title] : [title || 'steps'],
  }));
}

/** Each place where a step could be put, from top to bottom. The last of a list is its end. */
function* gapsIn(steps: RoutineStep[], prefix: Path = []): Generator<Path> {
  for (const [index, step] of steps.entries()) {
    yield [...prefix, index];
    for (const list of listsIn(step)) yield* gapsIn(list.steps, [...prefix, index, ...list.path]);
  }
  yield [...prefix, steps.length];
}

const at = (root: unknown, path: Path): unknown => path.reduce((part, key) => Reflect.get(Object(part), key), root);

/** The innermost step that a path leads through. */
export function stepPathOf(steps: RoutineStep[], path: PropertyKey[]): Path | undefined {
  return [...gapsIn(steps)].findLast((gap) => at(steps, gap) && gap.every((key, index) => key === path[index]));
}

/** As `Array.toSpliced`, in the list that the path ends in. */
export function spliced(steps: RoutineStep[], path: Path, count: number, ...added: RoutineStep[]): RoutineStep[] {
  const copy = structuredClone(steps);
  (at(copy, path.slice(0, -1)) as RoutineStep[]).splice(Number(path.at(-1)), count, ...added);
  return copy;
}

/** One place up or down, which may be into a condition or a repeat, or out of it. Undefined at either end. */
export function moved(steps: RoutineStep[], path: Path, by: -1 | 1): { steps: RoutineStep[]; path: Path } | undefined {
  const rest = spliced(steps, path, 1);
  const gaps = [...gapsIn(rest)];
  const to = gaps[gaps.findIndex((gap) => isSamePath(gap, path)) + by];
  return to && { steps: spliced(rest, to, 0, at(steps, path) as RoutineStep), path: to };
}
