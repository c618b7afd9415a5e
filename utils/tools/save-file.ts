import { defineTool } from '../actions/context';
import { ACTING_ROLES } from '../agent/tool';
import { FILE_FORMATS } from '../files/formats';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { Failure } from '../lib/failure';
import { z } from '../lib/zod';
import { checkFrame } from '../tabs/reading/frame-tree';
import type { Workspace } from '../tabs/workspace';

const LONGEST_CONTENT = 2_000_000;

export const saveFile = defineTool({
  name: 'save_file',
  description: "Hand the user a .csv, .json or .md file, from content or from a table's ref.",
  parameters: z.object({
    name: z.string().max(100),
    content: z.string().max(LONGEST_CONTENT).optional(),
    ref: z.string().optional(),
  }),
  roles: ACTING_ROLES,
  isOptional: true,
  label: ({ name }) => msg('stepSaveFile', quoted(name)),
  plan({ name, content, ref }, { workspace, blobs }) {
    const fileName = toFileName(name);
    const format = FILE_FORMATS.get(fileName.match(/.\.(\w+)$/)?.[1]?.toLowerCase() ?? '');
    if (!format) throw new Failure('The name must end in .csv, .json or .md.');
    if (!content === !ref) throw new Failure("Give either content or a table's ref.");
    return {
      intent: { kind: 'read' },
      async run({ details }) {
        const table = ref ? await readTable(workspace, ref) : undefined;
        const text = table ? format.fromTable(table.rows) : format.fromText(content ?? '');
        const file = await blobs.put(fileName, new Blob([text], { type: format.type }));
        details.push({ kind: 'file', name: fileName, bytes: file.size, table: table?.summary });
        return { files: [file] };
      },
    };
  },
});

/** Without folders, or characters that a file system refuses or that disguise the ending. */
function toFileName(name: string): string {
  const last = name.split(/[/\\]/).at(-1) ?? '';
  return last
    .replace(/[\p{C}<>:"|?*]/gu, '_')
    .replace(/^[\s.]+/, '')
    .trim();
}

async function readTable(workspace: Workspace, ref: string) {
  const { url, rows, declaredRows, masked } = await workspace.call(workspace.frameOf(ref), 'readTable', { ref });
  checkFrame(workspace, { url });
  if (rows.length === 0) throw new Failure('The table has no rows to export.');
  return { rows, summary: { rows: rows.length, columns: rows[0]?.length ?? 0, declaredRows, masked } };
}
