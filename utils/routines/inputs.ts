import { msg, sentences, UserFailure } from '../i18n/messages';
import { escapePattern } from '../lib/text';
import type { FixedStep, Routine } from '../protocol/routines';
import { columnKey } from './names';
import { BUILT_IN_VARIABLES, escapeText, mapTexts, type Values } from './steps';

const TYPED_ROLES = ['textbox', 'searchbox', 'combobox', 'spinbutton'];
/** A shorter value may turn up in a name or a row by chance. */
const SHORTEST_ECHO = 3;

/** Each typed value becomes an input that is named after its field and has that value as its default. */
export function withInputs(recorded: FixedStep[]): Pick<Routine, 'inputs' | 'steps'> {
  const values: Record<string, string> = {};
  const steps = recorded.map((original): FixedStep => {
    if (original.type !== 'fill') return withVariables(original, values);
    const before = { ...values };
    const fields = original.fields.map(({ target, value }) => {
      const field = withVariables({ target, value }, before);
      if (!TYPED_ROLES.includes(target.role) || value === '' || value.includes('{{')) return field;
      const name = freeName(target.name, Object.keys(values));
      values[name] = value;
      return { ...field, value: `\${${name}}` };
    });
    return { ...withVariables(original, values), fields };
  });
  return { inputs: Object.entries(values).map(([name, value]) => ({ name, default: value })), steps };
}

/** Puts each variable in the place of its value, as where a later step picks the row that was just searched for. */
export function withVariables<Part>(part: Part, values: Values): Part {
  const known = Object.entries(values).toSorted(([, a], [, b]) => b.length - a.length);
  const echoes = known.filter(([, value]) => value.length >= SHORTEST_ECHO).map(([, value]) => escapePattern(value));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}{/.])(?:${echoes.join('|') || '(?!)'})(?![\\p{L}\\p{N}}])`, 'gu');
  const variableFor = (text: string) => `\${${known.find(([, value]) => value === text)?.[0]}}`;
  return mapTexts(part, (text) => escapeText(text).replace(pattern, variableFor));
}

function freeName(label: string, taken: string[]): string {
  const words = label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['value'];
  const base = words
    .join('_')
    .slice(0, 50)
    .replace(/^(?=\p{N})/u, '_');
  const isFree = (name: string) =>
    ![...taken, ...BUILT_IN_VARIABLES].some((other) => columnKey(other) === columnKey(name));
  for (let count = 1; ; count++) {
    const name = count === 1 ? base : `${base}_${count}`;
    if (isFree(name)) return name;
  }
}

/** Every input's value: what was given, else its default. Those of a batch's `row` may be left to it. */
export function inputsFor({ name: routine, inputs }: Routine, given: Values, row: Values = {}): Values {
  const names = inputs.map(({ name }) => name);
  const stray = Object.keys(given).find((key) => !names.some((name) => columnKey(name) === columnKey(key)));
  if (stray) {
    const known = names.length > 0 ? msg('itsInputs', names.join(', ')) : msg('noInputs');
    throw new UserFailure(sentences(msg('strayInput', routine, stray), known));
  }
  const entries = inputs.map(({ name, default: preset }) => {
    const value = Object.entries(given).find(([key]) => columnKey(key) === columnKey(name))?.[1] ?? preset;
    if (value === undefined && !Object.hasOwn(row, name)) throw new UserFailure(msg('inputNeeded', routine, name));
    return [name, value ?? ''];
  });
  return Object.fromEntries(entries);
}

/** Reads `city=Oslo note="two words"`, as typed after a routine's name. A routine with one input may be given it bare. */
export function parseInputs(typed: string, { inputs }: Routine): Values {
  const pair = /([\p{L}\p{N}_]+)=(?:"((?:[^"\\]|\\.)*)"|(\S*))/gu;
  const rest = typed.replace(pair, '').trim();
  const [only, another] = inputs;
  if (rest && only && !another && !typed.includes(`${only.name}=`)) return { [only.name]: typed.trim() };
  if (rest) throw new UserFailure(msg('badInputs', rest));
  const pairs = [...typed.matchAll(pair)];
  return Object.fromEntries(pairs.map(([, name, quoted, bare]) => [name, quoted?.replace(/\\(["\\])/g, '$1') ?? bare]));
}
