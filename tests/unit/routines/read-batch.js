import { readOfficeFile } from '../../../utils/files/parsers/office';
import { planBatch, rowsToRun } from '../../../utils/routines/batches/plan';
import { readTable } from '../../../utils/routines/batches/table';

export const tableOf = (content, inputs) => readTable(new Blob([content]), inputs, readOfficeFile);

/** The values of the rows that a batch's first part would run. */
export async function readBatch(content, inputs, given = {}) {
  const table = await tableOf(content, inputs);
  return rowsToRun(table, inputs, planBatch(table, inputs, given)).map(({ values }) => values);
}
