import { Collector, type Targets } from '../actions/collecting';
import { defineTool, type ToolContext } from '../actions/context';
import { dataOfTable, shownTable } from '../actions/file-text';
import { ACTING_ROLES } from '../agent/tool';
import { extensionOf, toFileName } from '../files/names';
import { readContent } from '../files/read';
import { joinTables, MOST_ROWS, type Table } from '../files/tables';
import { writeTable } from '../files/write';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { detailsOf } from '../journal/outcomes';
import { Failure } from '../lib/failure';
import { shorten } from '../lib/text';
import { ignore } from '../lib/waiting';
import { z } from '../lib/zod';
import type { BlobRef } from '../protocol/blobs';
import { readView } from '../tabs/reading/view';
import type { Workspace } from '../tabs/workspace';

const FORMATS = ['csv', 'xlsx', 'json'];
const SHOWN_ROWS = 3;
const LONGEST_SHOWN_CELL = 80;
const MANGLED_BY_SPREADSHEETS = /^(?:0\d+|\d{12,})$/;

export const collect = defineTool({
  name: 'collect',
  description:
    'Save a whole table, grid or list as a .csv, .xlsx or .json file, scrolling and paging by itself. The same name again adds rows.',
  parameters: z.object({
    name: z.string().max(100),
    ref: z.string().describe('It, or anything in it'),
    next: z.string().optional().describe('Ref of "next page" or "load more"'),
  }),
  roles: ACTING_ROLES,
  isOptional: true,
  label: ({ name }) => msg('stepCollect', quoted(name)),
  routineSteps(_, { result }) {
    const [done] = detailsOf(result?.details, 'collected');
    return done?.source && [{ type: 'collect', name: done.name, target: done.source, next: done.next }];
  },
  async plan({ name: wanted, ref, next }, context) {
    const name = toFileName(wanted);
    if (!FORMATS.includes(extensionOf(name))) throw new Failure('The name must end in .csv, .xlsx or .json.');
    const earlier = context.collected().findLast((file) => file.name.toLowerCase() === name.toLowerCase());
    const targets = await markTargets(context.workspace, ref, next);
    return {
      intent: { kind: 'read' },
      async run(call) {
        const before = earlier && (await tableIn(earlier, context));
        const collector = new Collector(context, call, targets);
        const end = await collector.run();
        const { collection, url, presses, navigated } = collector;
        if (collection.size === 0) return { failed: true, text: 'No rows were found, so nothing was saved.' };

        const gathered = collection.toTable();
        const table = before ? joinTables([before, gathered]) : gathered;
        if (table.length > MOST_ROWS + 1)
          throw new Failure(`${name} would have over ${MOST_ROWS} rows, so none were added.`, 'Use another name.');
        const file = { ...(await context.blobs.put(name, await writeTable(name, table))), replaces: earlier?.id };
        const { statedTotal, masked } = collection;
        const counts = { rows: gathered.length - 1, rowsInFile: table.length - 1, statedTotal, masked, presses };
        const pager = targets.next && { role: targets.next.mark.role, name: targets.next.mark.name };
        call.details.push({ kind: 'collected', name, end, ...counts, source: targets.list.mark.source, next: pager });
        if (collection.leavesPagesOut && statedTotal === undefined)
          call.details.push({
            kind: 'hint',
            text: 'By its page numbers this is only a part. For all, begin at page 1 and give `next`.',
          });
        if (extensionOf(name) === 'csv' && table.some((row) => row.some((cell) => MANGLED_BY_SPREADSHEETS.test(cell))))
          call.details.push({
            kind: 'hint',
            text: 'A spreadsheet may drop the leading zeros or last digits of ids in a CSV file. In .xlsx they stay.',
          });
        context.share?.(dataOfTable(context, table));

        const view =
          presses > 0 && !call.signal.aborted
            ? await readView(context.workspace, context.resultBudget / 4).catch(ignore)
            : undefined;
        const text = [sampleOf(table, context), view?.text].filter(Boolean).join('\n\n');
        return { text, url, navigated, files: [file], failed: end === 'failed' };
      },
    };
  },
});

async function markTargets(workspace: Workspace, ref: string, next?: string): Promise<Targets> {
  const frameId = workspace.frameOf(ref);
  const list = { frameId, mark: await workspace.call(frameId, 'markList', { ref }) };
  if (!next) return { list };
  const nextFrame = workspace.frameOf(next);
  return { list, next: { frameId: nextFrame, mark: await workspace.call(nextFrame, 'markNext', { ref: next }) } };
}

async function tableIn(file: BlobRef, { blobs }: ToolContext): Promise<Table | undefined> {
  const { sheets } = await readContent(await blobs.get(file.id), { separator: ',' });
  return sheets?.[0]?.rows;
}

function sampleOf(table: Table, context: ToolContext): string {
  const some = table.length > SHOWN_ROWS + 2 ? [...table.slice(0, SHOWN_ROWS + 1), ...table.slice(-1)] : table;
  const lines = shownTable(context, some).table.map((row) =>
    JSON.stringify(row.map((cell) => shorten(cell, LONGEST_SHOWN_CELL))),
  );
  const title = some === table ? 'The columns and rows' : 'The columns, the first rows and the last';
  return shorten(`${title}:\n${lines.join('\n')}`, context.resultBudget / 2);
}
