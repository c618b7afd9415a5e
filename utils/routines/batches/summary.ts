import { joined, msg } from '../../i18n/messages';
import { rowStatusSchema, type Tally } from '../../protocol/batches';
import type { UserText } from '../../protocol/user-text';

/** Attached to a routine's name, such a file makes a batch. One in an old format is refused, and not passed over. */
export const isTableName = (name: string): boolean => /\.(csv|tsv|xls[xm]?|ods)$/i.test(name);

export const resultsFileName = (routine: string): string => `${routine}-results.csv`;

/** How many rows the result file would run if it were given back. */
export const remainingIn = (tally: Tally): number =>
  (tally.failed ?? 0) + (tally.denied ?? 0) + (tally['not run'] ?? 0);

export function describeTally(tally: Tally, file?: string): UserText {
  const counts = rowStatusSchema.options.flatMap((status) => {
    const count = tally[status];
    return count ? msg(status === 'not run' ? 'rows_notRun' : `rows_${status}`, count) : [];
  });
  const rows = remainingIn(tally) + (tally.done ?? 0) + (tally.unknown ?? 0);
  return file ? msg('batchResult', rows, joined(counts), file) : msg('batchTally', rows, joined(counts));
}
