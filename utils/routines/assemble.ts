// From what was done once, by a model or by hand, to a routine that can do it again with other values.

import { type FixedStep, type Input, type Place, ROUTINE_VERSION, type Routine } from '../protocol/routines';
import type { SecretKind } from '../safety/secrets/recognise';
import { variableFor } from './binding';
import { withInputs } from './inputs';
import { findLogins, type Start, withLoginsOptional } from './logins';
import { wordsOf } from './places';
import { escapeText, placesOf, variablesIn } from './steps';

const SEARCH = /search|filter|find|such|busca|cherch|поиск|搜索|查找|検索|검색/i;

/** A step as it was done. */
export interface Deed {
  step: FixedStep;
  /** What a `read` step found. */
  value?: string;
  /** The tab's address before the step, and after it. */
  from: string;
  to: string;
  /** It enters a password, a card or a code. */
  secret?: SecretKind;
}

/** A value that the routine reads. */
export interface Variable {
  name: string;
  label: string;
  value: string;
  /** A later step uses it. */
  isUsed: boolean;
}

interface Options {
  name: string;
  start: Start;
  /** The routine's answer, or an empty text for none. */
  answer?(variables: Variable[], inputs: Input[]): string;
}

export function assemble(done: Deed[], { name, start, answer = listUnused }: Options): Routine {
  const logins = findLogins(done);
  const deeds = withRowsByValue(done).map((deed, index) => ({
    ...deed,
    isLogin: logins.some(({ first, last }) => first <= index && index <= last),
  }));
  const { inputs, steps } = withInputs(deeds);
  const used = steps.flatMap(variablesIn);
  const variables = steps.flatMap((step, index) => {
    const { step: original, value = '' } = deeds[index] ?? {};
    if (step.type !== 'read' || original?.type !== 'read') return [];
    return { name: step.saveAs, label: original.saveAs, value, isUsed: used.includes(step.saveAs) };
  });
  const text = answer(variables, inputs);
  const general = deeds.map((deed, index) => ({ ...deed, step: steps[index] ?? deed.step }));
  const routine = withLoginsOptional(general, logins, start);
  return {
    version: ROUTINE_VERSION,
    name,
    url: routine.url,
    inputs,
    steps: text ? [...routine.steps, { type: 'answer', text }] : routine.steps,
  };
}

export const isSearchField = ({ role, name }: Place): boolean => role === 'searchbox' || SEARCH.test(name);

export const listVariables = (variables: Variable[]): string =>
  variables.map(({ name, label }) => `${escapeText(label)}: ${variableFor(name)}`).join('\n');

const listUnused = (variables: Variable[]): string => listVariables(variables.filter(({ isUsed }) => !isUsed));

/**
 * A row that was searched for, or that shows several of the typed values, is known by those alone.
 * Its other words, such as a price or an id, will differ with them, and only settle a tie.
 */
function withRowsByValue(deeds: Deed[]): Deed[] {
  const typed: { value: string; isSearch: boolean }[] = [];
  function narrow(place: Place): void {
    const row = ` ${wordsOf(place.within ?? '').join(' ')} `;
    const shown = place.within ? typed.filter(({ value }) => row.includes(` ${wordsOf(value).join(' ')} `)) : [];
    const values = [...new Set(shown.map(({ value }) => value))];
    if (values.length > 1 || shown.some(({ isSearch }) => isSearch))
      Object.assign(place, { within: values.join(' '), near: place.within });
  }
  return deeds.map((deed) => {
    const step = structuredClone(deed.step);
    placesOf(step).forEach(narrow);
    for (const { target, value } of step.type === 'fill' && !deed.secret ? step.fields : []) {
      if (value.length > 2 && target.role !== 'checkbox') typed.push({ value, isSearch: isSearchField(target) });
    }
    return { ...deed, step };
  });
}
