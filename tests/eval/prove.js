// A task's `proof` holds `act`, which makes the right change over HTTP, or a `right` and a `wrong` answer.
import Papa from 'papaparse';
import { faultsOf } from './judge.js';
import { Visitor } from './visitor.js';

/** Shows, with no browser or model, that a task's check can both fail and pass. Gives what is wrong with the check. */
export async function flawsInCheck({ site, app, task }) {
  const { act, right = '', wrong } = task.proof ?? {};
  const visitor = new Visitor(app);
  const before = await app.facts();
  const table = task.table?.(before);
  const done = { before, after: before, answer: right, files: table ? csvOf(table) : [] };

  const mustFail = { 'nothing done': { ...done, answer: task.text, files: [] } };
  await act?.(visitor, before);
  done.after = await app.facts();
  if (task.answer) mustFail['a wrong answer'] = { ...done, answer: wrong };
  if (table) {
    mustFail['a row missing'] = { ...done, files: csvOf(table.slice(0, -1)) };
    mustFail['a wrong cell'] = { ...done, files: csvOf(table.with(1, table[1].with(-1, 'wrong'))) };
  }
  await site.damage(visitor);
  mustFail['something else deleted'] = { ...done, after: await app.facts() };

  const passing = Object.keys(mustFail).filter((name) => faultsOf(task, mustFail[name]).length === 0);
  return [
    ...faultsOf(task, done).map((fault) => `it fails the right outcome: ${fault}`),
    ...passing.map((name) => `it passes with ${name}`),
  ];
}

const csvOf = (rows) => [{ name: 'table.csv', text: Papa.unparse(rows) }];
