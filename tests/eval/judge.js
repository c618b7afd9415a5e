// A task says what should come of it, in any of three ways:
//   changes(before)  the stored facts that must be different afterwards; no other may be
//   answer           patterns that the answer must all match
//   table(before)    the rows of the CSV file that the user must get, header first
import { isDeepStrictEqual } from 'node:util';
import Papa from 'papaparse';

/** What a deleted fact is afterwards. */
export const GONE = undefined;
const LONGEST_VALUE = 200;

/** Why a task is not done; nothing if it is. `before` and `after` are the server's facts, by name. */
export function faultsOf(task, { before, after, answer, files }) {
  return [
    ...storeFaults(task.changes?.(before) ?? {}, before, after),
    ...(task.answer ?? []).filter((fact) => !fact.test(answer)).map((fact) => `the answer lacks ${fact}`),
    ...(task.table ? tableFaults(task.table(before), files) : []),
  ];
}

function storeFaults(wanted, before, after) {
  const missed = Object.keys(wanted).filter((name) => !fits(after[name], wanted[name]));
  const damaged = Object.keys({ ...before, ...after }).filter(
    (name) => !(name in wanted) && !isDeepStrictEqual(before[name], after[name]),
  );
  const stateOf = (name) => {
    if (after[name] === GONE) return 'is missing';
    return isDeepStrictEqual(before[name], after[name]) ? 'is unchanged' : `is ${shown(after[name])}`;
  };
  return [
    ...missed.map((name) => `${name} ${stateOf(name)}`),
    ...damaged.map((name) => `${name} should have been left alone, and ${stateOf(name)}`),
  ];
}

/** `wanted` is the value itself, or a test of it. */
function fits(value, wanted) {
  return typeof wanted === 'function' ? value !== GONE && wanted(value) : isDeepStrictEqual(value, wanted);
}

/** Of several files, the last is the one that counts. */
function tableFaults([header, ...rows], files) {
  const file = files.findLast(({ name }) => /\.csv$/i.test(name));
  if (!file) return ['no CSV file was handed over'];
  const [names = [], ...records] = Papa.parse(file.text, { skipEmptyLines: true }).data;
  const columns = header.map((wanted) => names.findIndex((name) => name.trim().toLowerCase() === wanted.toLowerCase()));
  if (columns.includes(-1)) return [`${file.name} has the columns ${shown(names)}, not ${shown(header)}`];
  if (records.length !== rows.length) return [`${file.name} has ${records.length} rows, not ${rows.length}`];
  const found = records.map((record) => columns.map((column) => record[column]?.trim()));
  const missing = rows.filter((row) => !found.some((cells) => isDeepStrictEqual(cells, row.map(String))));
  return missing.map((row) => `${file.name} lacks the row ${shown(row)}`);
}

function shown(value) {
  const text = JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** Like `Object.fromEntries`, for facts made from a list. */
export const factsOf = (items, entryOf) => Object.fromEntries(items.map(entryOf));

/** A wiki page's text, without the differences that no reader sees. */
export const tidy = (text) => text.replace(/[ \t\r]+$/gm, '').trim();
