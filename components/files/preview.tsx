import type { Table } from '../../utils/files/tables';
import { inOrder, shorten } from '../../utils/lib/text';
import type { BlobRef } from '../../utils/protocol/blobs';
import { sendCommand } from '../client/commands';
import { imageUrl } from '../client/files';
import { CopyButton } from '../controls/copy-button';
import { Excerpt } from '../controls/excerpt';
import { Notice } from '../controls/notice';
import { useAction, useLoaded } from '../controls/use-action';
import { t } from '../i18n';
import { asTabbedText } from './table-tools';

const SHOWN = { rows: 50, columns: 50, sheets: 10, ofCell: 300, ofText: 10_000 };

/** A file's beginning, as text alone: what a page or a model wrote is never drawn as a document. */
export function Preview({ file }: { file: BlobRef }) {
  const [content, { error }] = useLoaded(() => sendCommand('previewFile', { id: file.id }), [file.id]);

  if (error) return <Notice tone="error">{error}</Notice>;
  if (!content) return <p class="hint">{t('previewOpening')}</p>;
  const { picture, text, sheets, isCut } = content;
  if (picture) return <Picture image={file} description={file.name} />;
  if (text !== undefined) return <TextPreview name={file.name} text={text} isCut={isCut} />;
  return sheets.slice(0, SHOWN.sheets).map(({ name, rows }) => <SheetPreview name={name} rows={rows} isCut={isCut} />);
}

export function Picture({ image, description }: { image: BlobRef; description: string }) {
  const [url, { error }] = useLoaded(() => imageUrl(image), [image.id]);
  return url ? <img class="screenshot" src={url} alt={description} /> : <Notice tone="error">{error}</Notice>;
}

function TextPreview({ name, text, isCut }: { name: string; text: string; isCut: boolean }) {
  const extent = isCut || text.length > SHOWN.ofText ? t('previewBeginning') : '';
  return (
    <div class="preview">
      <Excerpt text={inOrder(shorten(text, SHOWN.ofText))} />
      <Footer extent={extent} label={t('copyNamed', name)} text={isCut ? undefined : () => text} />
    </div>
  );
}

function SheetPreview({ name, rows, isCut }: { name: string; rows: Table; isCut: boolean }) {
  const [header = [], ...body] = rows;
  const shown = body.slice(0, SHOWN.rows);
  const cells = (Cell: 'th' | 'td', row: string[]) =>
    row.slice(0, SHOWN.columns).map((cell) => (cell ? <Cell>{inOrder(shorten(cell, SHOWN.ofCell))}</Cell> : <td />));
  const extent =
    isCut || header.length > SHOWN.columns ? t('previewBeginning') : t('previewRows', shown.length, body.length);
  return (
    <div class="preview markdown">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a large table scrolls, also by keyboard */}
      <table tabIndex={0}>
        {name && <caption class="hint">{name}</caption>}
        <thead>
          <tr>{cells('th', header)}</tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr>{cells('td', row)}</tr>
          ))}
        </tbody>
      </table>
      <Footer extent={extent} label={t('copyTable')} text={isCut ? undefined : () => asTabbedText(rows)} />
    </div>
  );
}

/** Without `text`, there is too much to copy. */
function Footer({ extent, label, text }: { extent: string; label: string; text?: () => string }) {
  const action = useAction();
  return (
    <div class="file-tools">
      <span class="hint spacer">{extent}</span>
      {text && <CopyButton label={label} text={text} action={action} />}
      <Notice tone="error">{action.error}</Notice>
    </div>
  );
}
