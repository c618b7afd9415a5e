// The notation of a view, which docs/reading.md promises to scripts. A control is `[ref] role "name"`, then its state.
const REF = /\[[\w.-]+\] (?=[\w-]+ ")/g;
const CONTROL = /\[[\w.-]+\] ([\w-]+) "([^"]*)"(?: type=[\w-]+)?(?: value=("(?:[^"\\]|\\.)*"))?/g;
const BEFORE_CONTROL = / (?=\[[\w.-]+\] [\w-]+ ")/;
const LEADING_MARK = /^(?:#+|•) /;
const BETWEEN_CELLS = ' | ';
/** The names of these are part of the text around them. */
const WORDED_ROLES = ['link', 'text', 'cell', 'gridcell'];

export const BEHIND_DIALOG = 'The page behind the dialog:';

export const refsIn = (line: string): string[] => (line.match(REF) ?? []).map((ref) => ref.trimEnd());

export const withoutRefs = (line: string): string => line.replace(REF, '');

/** Each control with the text that follows it. */
export const splitAtControls = (line: string): string[] => line.split(BEFORE_CONTROL);

export function fieldsIn(line: string): { role: string; name: string; value: string }[] {
  return [...line.matchAll(CONTROL)].flatMap(([, role = '', name = '', value]) =>
    value ? { role, name, value: String(JSON.parse(value)) } : [],
  );
}

/** The words that a person reads in each of a row's cells. Any other line is one cell. */
export function cellsIn(line: string): string[] {
  const text = line.replace(CONTROL, (_, role, name) => (WORDED_ROLES.includes(role) ? name : ''));
  return text.replace(LEADING_MARK, '').trim().split(BETWEEN_CELLS);
}

/** Neither a heading, an item, a row nor a line with a control. */
export const isPlainText = (line: string): boolean => cellsIn(line)[0] === line;
