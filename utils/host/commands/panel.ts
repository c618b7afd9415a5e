import { readContent } from '../../files/read';
import { writeTable } from '../../files/write';
import { toBase64 } from '../../lib/base64';
import { done } from '../../lib/replies';
import type { Handlers } from '../../protocol/calls';
import type { FilePreview, panelCommands } from '../../protocol/panel-commands';
import type { Host } from '../host';
import { labelOf } from '../labels';
import { checkSite } from '../site-entry';
import { startUndo } from '../undo/start';

/** A small workbook may hold more text than a message can carry. */
const MOST_CHARACTERS = 5_000_000;
const WHEN_CUT = { characters: 10_000, rows: 100 };

export function panelHandlers(host: Host): Handlers<typeof panelCommands> {
  return {
    labelCalls: ({ calls }) => ({ labels: calls.map(labelOf) }),
    checkSite: ({ typed }) => checkSite(typed),
    previewFile: async ({ id }) => previewOf(await host.store.blobs.get(id)),
    writeTable: async ({ name, rows }) => ({ base64: await toBase64(await writeTable(name, rows)) }),
    undo: ({ conversation, seq }) => startUndo(host, conversation, seq).then(done),
  };
}

async function previewOf(file: File): Promise<FilePreview> {
  const { picture, text, sheets = [] } = await readContent(file);
  const whole = { picture, text, sheets, isCut: false };
  if (JSON.stringify(whole).length <= MOST_CHARACTERS) return whole;
  return {
    text: text?.slice(0, WHEN_CUT.characters),
    sheets: sheets.map(({ name, rows }) => ({ name, rows: rows.slice(0, WHEN_CUT.rows) })),
    isCut: true,
  };
}
