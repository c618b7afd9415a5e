// Walking and filling in a routine's steps.
import { branchesOf, type Place, type Routine, type RoutineStep } from '../protocol/routines';

/** Set by `each_row` and by `review`. */
export const BUILT_IN_VARIABLES = ['row', 'feedback'];

export type Values = Readonly<Record<string, string>>;

const VARIABLE = /\$(\$?)\{([\p{L}_][\p{L}\p{M}\p{N}_]*)\}/gu;

/** With their numbers: `3` holds `3.1` and `3.otherwise.1`. */
export function* everyStep(steps: RoutineStep[], prefix = ''): Generator<[number: string, step: RoutineStep]> {
  for (const [index, step] of steps.entries()) {
    const number = `${prefix}${index + 1}`;
    yield [number, step];
    for (const [branch, inner] of branchesOf(step))
      yield* everyStep(inner, branch ? `${number}.${branch}.` : `${number}.`);
  }
}

/** A copy of a step with each of its own texts changed. The steps inside it stay the very same. */
export function mapTexts<Part>(part: Part, change: (text: string, key: string) => string, key = ''): Part {
  if (['type', 'role', 'how', 'hold', 'action', 'input', 'saveAs', 'steps', 'otherwise', 'branches'].includes(key))
    return part;
  if (typeof part === 'string') return change(part, key) as Part;
  if (Array.isArray(part)) return part.map((item) => mapTexts(item, change)) as Part;
  if (typeof part !== 'object' || part === null) return part;
  return Object.fromEntries(Object.entries(part).map(([name, item]) => [name, mapTexts(item, change, name)])) as Part;
}

export function variablesIn(step: RoutineStep): string[] {
  const names: string[] = [];
  mapTexts(step, (text) => {
    for (const [, escaped, name = ''] of text.matchAll(VARIABLE)) if (!escaped) names.push(name);
    return text;
  });
  const condition = step.type === 'if' ? step.condition : step.type === 'repeat' ? step.until : undefined;
  return condition && 'input' in condition ? [...names, condition.input] : names;
}

export function fillIn<Part>(part: Part, values: Values): Part {
  const valueFor = (name: string) => (Object.hasOwn(values, name) ? values[name] : undefined) ?? '';
  return mapTexts(part, (text, key) =>
    text.replace(VARIABLE, (match, escaped: string, name: string, at: number) => {
      if (escaped) return match.slice(1);
      const isInAddress = (key === 'to' || key === 'url') && at > 0;
      return isInAddress ? encodeURIComponent(valueFor(name).toWellFormed()) : valueFor(name);
    }),
  );
}

export const escapeText = (text: string): string => text.replace(VARIABLE, (match) => `$${match}`);

/** The controls that a step operates. */
export function placesOf(step: RoutineStep): Place[] {
  if (step.type === 'fill') return step.fields.map(({ target }) => target);
  if (step.type === 'drag') return step.to ? [step.from, step.to] : [step.from];
  if (step.type === 'read') return [];
  if (step.type === 'collect') return step.next ? [step.next] : [];
  return 'target' in step && step.target ? [step.target] : [];
}

/** The inputs, and what steps save. */
export function variablesOf({ inputs, steps }: Routine): string[] {
  const saved = [...everyStep(steps)].flatMap(([, step]) => ('saveAs' in step && step.saveAs) || []);
  return [...new Set([...inputs.map(({ name }) => name), ...saved])];
}

/** With others in the place of some steps, however deep those are. */
export function withReplacements(steps: RoutineStep[], replacements: Map<RoutineStep, RoutineStep[]>): RoutineStep[] {
  const replace = (_: string, part: unknown) =>
    Array.isArray(part) ? part.flatMap((step) => replacements.get(step) ?? [step]) : part;
  return JSON.parse(JSON.stringify(steps, replace));
}

const hasStep = ({ steps }: Routine, ...types: RoutineStep['type'][]): boolean =>
  [...everyStep(steps)].some(([, { type }]) => types.includes(type));

export const needsModel = (routine: Routine): boolean => hasStep(routine, 'agent', 'route', 'review');
export const needsTable = (routine: Routine): boolean => hasStep(routine, 'each_csv_row');

/** Those that its address and the steps around its `each_csv_row` act on. */
export function variablesOutsideRows(routine: Routine): string[] {
  if (!needsTable(routine)) return [];
  const around = routine.steps.filter(({ type }) => type !== 'each_csv_row' && type !== 'answer');
  return [...everyStep([{ type: 'navigate', to: routine.url }, ...around])].flatMap(([, step]) => variablesIn(step));
}
