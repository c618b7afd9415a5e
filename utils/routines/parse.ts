import JSON5 from 'json5';
import { checkFile } from '../files/json';
import { msg, UserFailure } from '../i18n/messages';
import { messageOf } from '../lib/failure';
import { parseJson as parseStrictJson } from '../lib/text';
import { MAX_ROUTINE_LENGTH, type Routine, routineSchema } from '../protocol/routines';
import { BUILT_IN_VARIABLES, everyStep, variablesIn, variablesOf } from './steps';

const MAX_STEPS = 1000;
/** Of JSON's brackets: room for about eight steps inside one another. */
const MAX_DEPTH = 24;

/** Reads a routine's file. A fault is reported with its place. */
export function parseRoutine(json: string): Routine {
  if (json.length > MAX_ROUTINE_LENGTH) throw new UserFailure(msg('routineTooLarge'));
  const routine = checkFile('routine', parseJson(json), routineSchema, MAX_DEPTH);
  checkSense(routine);
  return routine;
}

/** JSON5 forgives the comments and trailing commas of a file that was edited by hand, and names the line of a fault. */
export function parseJson(json: string): unknown {
  try {
    // JSON5 is slow, so it gets only what is not plain JSON.
    return parseStrictJson(json) ?? JSON5.parse(json);
  } catch (error) {
    const [, fault = messageOf(error), line, column = ''] =
      /^JSON5: (.*) at (\d+):(\d+)$/s.exec(messageOf(error)) ?? [];
    throw new UserFailure(line ? msg('notJson', fault, line, column) : fault);
  }
}

function checkSense(routine: Routine): void {
  const { inputs, steps } = routine;
  const all = [...everyStep(steps)];
  if (all.length === 0 || all.length > MAX_STEPS) throw new UserFailure(msg('stepCount', MAX_STEPS));
  const names = inputs.map(({ name }) => name);
  const doubled = names.find((name, index) => names.indexOf(name) !== index);
  if (doubled) throw new UserFailure(msg('doubledInput', doubled));

  const known = new Set([...BUILT_IN_VARIABLES, ...variablesOf(routine)]);
  for (const [number, step] of all) {
    const unknown = variablesIn(step).find((name) => !known.has(name));
    if (unknown) throw new UserFailure(msg('unknownVariable', number, unknown));
    if (step.type === 'read' && (step.target ? step.label || step.column || step.within : !step.label)) {
      throw new UserFailure(msg('badReading', number));
    }
    if (step.type === 'collect' && !/.\.(csv|xlsx|json)$/i.test(step.name)) {
      throw new UserFailure(msg('badCollectName', number));
    }
    if (step.type === 'route' && Object.keys(step.branches).length < 2) {
      throw new UserFailure(msg('fewBranches', number));
    }
  }
  const batches = all.filter(([, step]) => step.type === 'each_csv_row').map(([number]) => number);
  const misplaced = batches.find((number, index) => index > 0 || number.includes('.'));
  if (misplaced) throw new UserFailure(msg('misplacedBatch', misplaced));
}
