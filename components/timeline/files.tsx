import { Download, Eye } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { latestVersions } from '../../utils/journal/attachments';
import { inOrder } from '../../utils/lib/text';
import type { BlobRef } from '../../utils/protocol/blobs';
import { download } from '../client/files';
import { IconButton } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { Preview } from '../files/preview';
import { formatSize } from '../format';
import { t } from '../i18n';

export function FileList({ files }: { files: BlobRef[] }) {
  if (files.length === 0) return null;
  return (
    <div class="files">
      {latestVersions(files).map((file) => (
        <FileRow key={file.id} file={file} />
      ))}
    </div>
  );
}

function FileRow({ file }: { file: BlobRef }) {
  const [isOpen, setOpen] = useState(false);
  const { run, error } = useAction();
  const name = inOrder(file.name);
  return (
    <>
      <div class="file">
        <button type="button" class="chip" title={t('download')} onClick={() => run(() => download(file))}>
          <Download />
          <span class="clipped">{name}</span>
          <span class="hint">{formatSize(file.size)}</span>
        </button>
        <IconButton
          icon={Eye}
          label={t('previewNamed', name)}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      </div>
      {isOpen && <Preview file={file} />}
      <Notice tone="error">{error}</Notice>
    </>
  );
}
