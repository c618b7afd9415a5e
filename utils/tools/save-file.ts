import { defineTool } from '../actions/context';
import { ACTING_ROLES } from '../agent/tool';
import { extensionOf, toFileName } from '../files/names';
import { MOST_ROWS, tableFrom } from '../files/tables';
import { isWritable, writeTable, writeText } from '../files/write';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { checkFrame } from '../tabs/reading/frame-tree';
import type { Workspace } from '../tabs/workspace';

const LONGEST_CONTENT = 2_000_000;

export const saveFile = defineTool({
  name: 'save_file',
  description: "Hand the user a .csv, .xlsx, .json or .md file, from content or from a table's ref.",
  parameters: z.object({
    name: z.string().max(100),
    content: z.union([z.string().max(LONGEST_CONTENT), z.array(z.unknown()).max(MOST_ROWS + 1)]).optional(),
    ref: z.string().optional(),
  }),
  roles: ACTING_ROLES,
  isOptional: true,
  label: ({ name }) => msg('stepSaveFile', quoted(name)),
  plan({ name, content, ref }, { workspace, blobs }) {
    const fileName = toFileName(name);
    if (!isWritable(fileName)) throw new Failure('The name must end in .csv, .xlsx, .json or .md.');
    if (!content === !ref) throw new Failure("Give either content or a table's ref.");
    return {
      intent: { kind: 'read' },
      async run({ details }) {
        const table = ref ? await readTable(workspace, ref) : undefined;
        const file = await blobs.put(
          fileName,
          await write(fileName, table?.rows ?? content ?? '', table !== undefined),
        );
        details.push({ kind: 'file', name: fileName, bytes: file.size, table: table?.summary });
        return { files: [file] };
      },
    };
  },
});

/** A script's rows keep their types in JSON. */
function write(name: string, content: string | unknown[], isFromPage: boolean): Promise<Blob> {
  if (typeof content === 'string') return writeText(name, content);
  if (extensionOf(name) === 'json' && !isFromPage) return writeText(name, JSON.stringify(content, null, 2));
  return writeTable(name, tableFrom(content));
}

async function readTable(workspace: Workspace, ref: string) {
  const { url, rows, declaredRows, masked } = await workspace.call(workspace.frameOf(ref), 'readTable', { ref });
  checkFrame(workspace, { url });
  if (rows.length === 0) throw new Failure('The table has no rows to export.');
  return { rows, summary: { rows: rows.length, columns: rows[0]?.length ?? 0, declaredRows, masked } };
}
