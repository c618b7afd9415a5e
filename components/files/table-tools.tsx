import { Download } from 'lucide-preact';
import { isFormula } from '../../utils/files/formulas';
import type { Table } from '../../utils/files/tables';
import { fromBase64 } from '../../utils/lib/base64';
import { sendCommand } from '../client/commands';
import { offerDownload } from '../client/files';
import { Button } from '../controls/button';
import { CopyButton } from '../controls/copy-button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import './files.css';

const FORMATS = [
  ['csv', 'CSV'],
  ['xlsx', 'Excel'],
] as const;

/** As a spreadsheet takes it from the clipboard, with no cell that it would run. */
export function asTabbedText(rows: Table): string {
  const asCell = (cell: string) => {
    const text = isFormula(cell) ? `'${cell}` : cell;
    return /[\t\r\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => row.map(asCell).join('\t')).join('\n');
}

/** Copies or saves a table of an answer. */
export function TableTools({ rows }: { rows(): Table }) {
  const action = useAction();

  async function save(format: string): Promise<void> {
    const name = `table.${format}`;
    const { base64 } = await sendCommand('writeTable', { name, rows: rows() });
    offerDownload(name, fromBase64(base64, ''));
  }

  return (
    <div class="file-tools">
      {FORMATS.map(([format, name]) => (
        <Button
          key={format}
          look="quiet"
          icon={Download}
          aria-label={t('saveAs', name)}
          onClick={() => action.run(() => save(format))}
        >
          {name}
        </Button>
      ))}
      <CopyButton label={t('copyTable')} text={() => asTabbedText(rows())} action={action} />
      <Notice tone="error">{action.error}</Notice>
    </div>
  );
}
