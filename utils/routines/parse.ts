import JSON5 from 'json5';
import { checkFile } from '../files/json';
import { Failure, messageOf } from '../lib/failure';
import { MAX_ROUTINE_LENGTH, type Routine, type RoutineStep, routineSchema } from '../protocol/routines';
import { BUILT_IN_VARIABLES, everyStep, variablesIn } from './steps';

const MAX_STEPS = 1000;
/** Of JSON's brackets: room for about eight steps inside one another. */
const MAX_DEPTH = 24;

/** Reads a routine's file. A fault is reported with its place. */
export function parseRoutine(json: string): Routine {
  if (json.length > MAX_ROUTINE_LENGTH) throw new Failure('A routine may be 1 MB at most.');
  const routine = checkFile('routine', parseJson(json), routineSchema, MAX_DEPTH);
  checkSense(routine);
  return routine;
}

/** JSON5 forgives the comments and trailing commas of a file that was edited by hand, and names the line of a fault. */
function parseJson(json: string): unknown {
  try {
    return JSON5.parse(json);
  } catch (error) {
    const [, fault = messageOf(error), line, column] = /^JSON5: (.*) at (\d+):(\d+)$/s.exec(messageOf(error)) ?? [];
    throw new Failure(line ? `This is not JSON: ${fault} in line ${line}, column ${column}.` : fault);
  }
}

function checkSense({ inputs, steps }: Routine): void {
  const all = [...everyStep(steps)];
  if (all.length === 0 || all.length > MAX_STEPS) throw new Failure(`A routine has from 1 to ${MAX_STEPS} steps.`);
  const names = inputs.map(({ name }) => name);
  const doubled = names.find((name, index) => names.indexOf(name) !== index);
  if (doubled) throw new Failure(`Two inputs are named "${doubled}".`);

  const known = new Set([...BUILT_IN_VARIABLES, ...names, ...all.flatMap(([, step]) => savedBy(step))]);
  for (const [number, step] of all) {
    const unknown = variablesIn(step).find((name) => !known.has(name));
    if (unknown) throw new Failure(`Step ${number} uses "${unknown}", which is neither an input nor a saved result.`);
    if (step.type === 'route' && Object.keys(step.branches).length < 2) {
      throw new Failure(`Step ${number} needs two branches or more.`);
    }
  }
  const batches = all.filter(([, step]) => step.type === 'each_csv_row').map(([number]) => number);
  const misplaced = batches.find((number, index) => index > 0 || number.includes('.'));
  if (misplaced) throw new Failure(`Step ${misplaced}: a routine has one each_csv_row at most, inside no other step.`);
}

const savedBy = (step: RoutineStep): string[] => (step.type === 'agent' && step.saveAs ? [step.saveAs] : []);
