import { msg, sentences, UserFailure } from '../i18n/messages';
import { ANY_FIELD } from '../protocol/any-role';
import type { FixedStep, Input, Place, Routine } from '../protocol/routines';
import { TEXT_ROLES } from '../safety/controls/rate-move';
import { variableFor, withVariables } from './binding';
import { columnKey, freeVariableName } from './names';
import { escapeText, type Values, variablesIn, variablesOutsideRows } from './steps';

const MOST_INPUTS = 100;
const LONGEST_CHOICE = 40;

interface RecordedStep {
  step: FixedStep;
  /** What a `read` step found. */
  value?: string;
  /** It belongs to a login, whose user name is not what a later link or address of that name means. */
  isLogin?: boolean;
}

/**
 * Each typed value becomes an input that is named after its field and has that value as its default, unless it was
 * read from a page before. Later steps name the variable in place of its value. There is one step for each given.
 */
export function withInputs(recorded: RecordedStep[]): { inputs: Input[]; steps: FixedStep[] } {
  const inputs: Input[] = [];
  const readings: Record<string, string> = {};
  const known: Record<string, string> = {};
  const nameFor = (label: string) =>
    freeVariableName(label, [...inputs.map(({ name }) => name), ...Object.keys(readings)]);

  const steps = recorded.map(({ step, value: found = '', isLogin }, place): FixedStep => {
    const bound = withVariables(step, known);

    function typed(text: string, label: string): string | undefined {
      if (text === '' || text.includes('{{')) return undefined;
      const copied = Object.keys(readings).findLast((name) => readings[name] === text);
      if (copied) return variableFor(copied);
      if (inputs.length === MOST_INPUTS) return undefined;
      const name = nameFor(label);
      inputs.push({ name, default: text });
      if (!isLogin) known[name] = text;
      return variableFor(name);
    }

    if (bound.type === 'read') {
      const saveAs = nameFor(bound.saveAs);
      known[saveAs] = readings[saveAs] = found;
      return { ...bound, saveAs };
    }
    if (step.type === 'type' && bound.type === 'type' && step.target) {
      const [, before = '', words = '', after = ''] = /^(\s*)(.*?)(\s*)$/s.exec(step.text) ?? [];
      const variable = typed(words, step.target.name);
      return variable ? { ...bound, text: `${before}${variable}${after}` } : bound;
    }
    const opener = recorded[place - 1]?.step;
    if (step.type === 'click' && bound.type === 'click' && opener?.type === 'click' && isChoice(step.target)) {
      const isBound = bound.target.name !== escapeText(step.target.name);
      const variable = isBound ? undefined : typed(step.target.name, opener.target.name);
      return variable ? { ...bound, target: { role: step.target.role, name: variable } } : bound;
    }
    if (step.type !== 'fill' || bound.type !== 'fill') return bound;
    const fields = step.fields.map(({ target, value }, index) => ({
      target: bound.fields[index]?.target ?? target,
      value: (isTyped(target.role) ? typed(value, target.name) : undefined) ?? escapeText(value),
    }));
    return { ...bound, fields };
  });
  return { inputs, steps };
}

/** An option of a dropdown that is only a button. A longer one is a record in a list, such as a mail. */
const isChoice = ({ role, name, within }: Place): boolean =>
  role === 'option' && !within && name.length <= LONGEST_CHOICE;

const isTyped = (role: string): boolean => role === ANY_FIELD || TEXT_ROLES.includes(role);

export const givenFor = (input: string, given: Values): string | undefined =>
  Object.hasOwn(given, input)
    ? given[input]
    : Object.entries(given).find(([key]) => columnKey(key) === columnKey(input))?.[1];

/** Every input's value: what was given, else its default. Those of a batch's `row` may be left to it. */
export function inputsFor(whole: Routine, given: Values, row: Values = {}): Values {
  const { name: routine, url, inputs } = whole;
  const names = inputs.map(({ name }) => name);
  const unknown = variablesIn({ type: 'navigate', to: url }).find((name) => !names.includes(name));
  if (unknown) throw new UserFailure(msg('unknownInAddress', routine, unknown));
  const stray = Object.keys(given).find((key) => !names.some((name) => columnKey(name) === columnKey(key)));
  if (stray) {
    const known = names.length > 0 ? msg('itsInputs', names.join(', ')) : msg('noInputs');
    throw new UserFailure(sentences(msg('strayInput', routine, stray), known));
  }
  const shared = variablesOutsideRows(whole).find(
    (name) => Object.hasOwn(row, name) && givenFor(name, given) === undefined,
  );
  if (shared) throw new UserFailure(msg('inputOutsideRows', shared));
  const entries = inputs.map(({ name, default: preset }) => {
    const value = givenFor(name, given) ?? preset;
    if (value === undefined && !Object.hasOwn(row, name)) throw new UserFailure(msg('inputNeeded', routine, name));
    return [name, value ?? ''];
  });
  return Object.fromEntries(entries);
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'(?!\S)|[“„][^“”]*[“”]|«[^»]*»`;
const PAIR = new RegExp(String.raw`([\p{L}\p{M}\p{N}_-]+)(?: = |=)(${QUOTED}|\S*)`, 'gu');
const ALL_QUOTED = new RegExp(`^(?:${QUOTED})$`, 'u');

const unquoted = (text: string): string =>
  ALL_QUOTED.test(text) ? text.slice(1, -1).replace(/\\(["\\])/g, text.startsWith('"') ? '$1' : '$&') : text;

/** Reads `city=Oslo note="two words"`, as typed after a routine's name. A routine with one input may be given it bare. */
export function parseInputs(typed: string, { inputs }: Routine): Values {
  const given = Object.fromEntries([...typed.matchAll(PAIR)].map(([, name, value = '']) => [name, unquoted(value)]));
  const rest = typed.replace(PAIR, '').trim();
  const [only, another] = inputs;
  const isBare = only && !another && givenFor(only.name, given) === undefined && (rest || typed.includes(' = '));
  if (isBare) return { [only.name]: unquoted(typed.trim()) };
  if (!rest) return given;
  throw new UserFailure(msg('badInputs', rest));
}
