import { defineTool } from '../actions/context';
import { FILE_FORMATS } from '../files/formats';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { checkFrame } from '../tabs/reading/frame-tree';
import type { Workspace } from '../tabs/workspace';

const LONGEST_CONTENT = 2_000_000;

export const saveFile = defineTool(({ workspace, blobs }) => ({
  name: 'save_file',
  description: "Hand the user a .csv, .json or .md file, from content or from a table's ref.",
  parameters: z.object({
    name: z.string().max(100),
    content: z.string().max(LONGEST_CONTENT).optional(),
    ref: z.string().optional(),
  }),
  plan({ name, content, ref }) {
    const fileName = toFileName(name);
    const format = FILE_FORMATS.get(fileName.match(/.\.(\w+)$/)?.[1]?.toLowerCase() ?? '');
    if (!format) throw new Failure('The name must end in .csv, .json or .md.');
    if (!content === !ref) throw new Failure("Give either content or a table's ref.");
    return {
      intent: { kind: 'read' },
      async run() {
        const table = ref ? await readTable(workspace, ref) : undefined;
        const text = table ? format.fromTable(table.rows) : format.fromText(content ?? '');
        const file = await blobs.put(fileName, new Blob([text], { type: format.type }));
        return { text: `The user now has ${fileName}: ${table?.summary ?? `${file.size} bytes.`}`, files: [file] };
      },
    };
  },
}));

/** Without folders, or characters that a file system refuses or that disguise the ending. */
function toFileName(name: string): string {
  const last = name.split(/[/\\]/).at(-1) ?? '';
  return last
    .replace(/[\p{C}<>:"|?*]/gu, '_')
    .replace(/^[\s.]+/, '')
    .trim();
}

async function readTable(workspace: Workspace, ref: string) {
  const { url, rows, declaredRows } = await workspace.call(workspace.frameOf(ref), 'readTable', { ref });
  checkFrame(workspace, { url });
  if (rows.length === 0) throw new Failure('The table has no rows to export.');
  const missing =
    declaredRows > rows.length ? ` The table has ${declaredRows} rows, but the page draws only these.` : '';
  return { rows, summary: `${rows.length} rows, any header included, of ${rows[0]?.length} columns.${missing}` };
}
