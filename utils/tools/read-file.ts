import Papa from 'papaparse';
import { defineTool, type ToolContext } from '../actions/context';
import { keepDownloads } from '../actions/downloads';
import { dataOfTable, shownTable, shownText } from '../actions/file-text';
import { ACTING_ROLES, type Outcome, planRead } from '../agent/tool';
import { splitRecords } from '../files/layout';
import { type Content, readContent } from '../files/read';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { Failure, messageOf } from '../lib/failure';
import { unlessAborted } from '../lib/waiting';
import { z } from '../lib/zod';
import type { BlobRef } from '../protocol/blobs';
import type { Sheet } from '../protocol/offscreen';
import { partAt } from '../tabs/reading/parts';

const LARGEST_PICTURE_MB = 3.5;

export const readFile = defineTool({
  name: 'read_file',
  description: 'Read an attached, downloaded or collected file.',
  parameters: z.object({ name: z.string().max(255), cursor: z.string().optional() }),
  roles: ACTING_ROLES,
  onlyReads: true,
  isOptional: true,
  isUntrusted: true,
  label: ({ name }) => msg('stepReadFile', quoted(name)),
  routineSteps: () => [],
  plan: planRead(async ({ name, cursor }, context, { details, signal }) => {
    // A download may have come after its action had ended.
    const late = await keepDownloads(context, signal);
    details.push(...late.details);
    try {
      const file = fileNamed(name, [...context.attachments(), ...late.files]);
      return { ...(await unlessAborted(signal, read(file, cursor, context))), files: late.files };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      details.push({ kind: 'failure', cause: 'error', text: messageOf(error) });
      return { files: late.files };
    }
  }),
});

function fileNamed(name: string, files: BlobRef[]): BlobRef {
  const file = files.findLast((each) => each.name.toLowerCase() === name.trim().toLowerCase());
  if (file) return file;
  const names = [...new Set(files.map((each) => JSON.stringify(each.name)))].join(', ');
  throw new Failure(`No file is called "${name}". ${names ? `There are: ${names}.` : 'Ask the user to attach it.'}`);
}

async function read(file: BlobRef, cursor: string | undefined, context: ToolContext): Promise<Outcome> {
  const content = await readContent(await context.blobs.get(file.id));
  await context.noteFileRead(file);
  if (content.picture) return showPicture(file, content.picture, context);
  const text = textOf(content, context);
  if (context.share) {
    const sheets = content.sheets?.map(({ name, rows, isHidden }) => ({
      name,
      isHidden,
      ...dataOfTable(context, rows),
    }));
    const shown = sheets?.filter(({ isHidden }) => !isHidden);
    // A workbook may open with a cover sheet.
    const main = shown?.find(({ rows }) => rows.length > 1) ?? shown?.[0];
    context.share({ ...main, text, ...(sheets && sheets.length > 1 && { sheets }) });
  }
  return { text: partAt({ id: file.id.slice(0, 4), text }, cursor, context.resultBudget, 'read_file') };
}

function textOf({ text, sheets = [], faultyRow }: Content, context: ToolContext): string {
  if (faultyRow)
    return `## Row ${faultyRow} has a stray quote, so this is text, and a script gets no rows\n${shownText(context, text ?? '')}`;
  if (text !== undefined) return shownText(context, text) || 'The file is empty.';
  return sheets.map((sheet) => textOfSheet(sheet, context)).join('\n\n');
}

function textOfSheet({ name, rows, isHidden, hiddenRows }: Sheet, context: ToolContext): string {
  const { table, masked } = shownTable(context, rows);
  const title = `## ${name ? `${isHidden ? 'Hidden sheet' : 'Sheet'} ${JSON.stringify(name)}: ` : ''}${rows.length} rows, any header included`;
  const hidden = hiddenRows ? `. Rows that the workbook hides or filters out, also included: ${hiddenRows.length}` : '';
  const note = masked > 0 ? `. Cells masked here, but not in the file: ${masked}` : '';
  const aside = splitRecords(table).aside.length;
  const left = aside > 0 ? `. Title and total lines, which a script gets as aside and not as rows: ${aside}` : '';
  return `${title}${hidden}${note}${left}\n${Papa.unparse(table, { newline: '\n' })}`;
}

async function showPicture(file: BlobRef, type: string, { seesImages, blobs }: ToolContext): Promise<Outcome> {
  if (!seesImages) throw new Failure(`${file.name} is a picture, which you cannot see.`, 'Ask the user what it shows.');
  if (file.size > LARGEST_PICTURE_MB * 1e6) throw new Failure(`A picture may have ${LARGEST_PICTURE_MB} MB at most.`);
  const image = file.type === type ? file : await blobs.put(file.name, new Blob([await blobs.get(file.id)], { type }));
  return { text: `The picture ${file.name}.`, images: [image] };
}
