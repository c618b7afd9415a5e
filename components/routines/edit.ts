import type { Routine } from '../../utils/protocol/routines';

/** The routine with another name and other inputs, one for each that it had. Its steps follow a renamed input. */
export function edited(routine: Routine, name: string, inputs: Routine['inputs']): Routine {
  const newNames = new Map(routine.inputs.map((input, index) => [input.name, inputs[index]?.name]));
  const rename = (variable: string) => newNames.get(variable) ?? variable;

  function renameIn(key: string, value: unknown): unknown {
    if (typeof value !== 'string') return value;
    if (key === 'input') return rename(value);
    return value.replace(/(?<!\$)\$\{([^{}]+)\}/g, (_, variable) => `\${${rename(variable)}}`);
  }

  return { ...routine, name, inputs, steps: JSON.parse(JSON.stringify(routine.steps), renameIn) };
}
