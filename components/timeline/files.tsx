import { Download } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { latestVersions } from '../../utils/journal/attachments';
import { inOrder } from '../../utils/lib/text';
import type { BlobRef } from '../../utils/protocol/blobs';
import { download, imageUrl } from '../client/files';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { formatSize } from '../format';
import { t } from '../i18n';

export function FileList({ files }: { files: BlobRef[] }) {
  const { run, error } = useAction();
  if (files.length === 0) return null;
  return (
    <div class="row">
      {latestVersions(files).map((file) => (
        <button
          key={file.id}
          type="button"
          class="chip"
          title={t('download')}
          onClick={() => run(() => download(file))}
        >
          <Download />
          <span class="clipped">{inOrder(file.name)}</span>
          <span class="hint">{formatSize(file.size)}</span>
        </button>
      ))}
      <Notice tone="error">{error}</Notice>
    </div>
  );
}

export function Screenshot({ image }: { image: BlobRef }) {
  const [url, setUrl] = useState<string>();
  const { run, error } = useAction();
  useEffect(() => void run(async () => setUrl(await imageUrl(image))), [image.id]);
  return url ? <img class="screenshot" src={url} alt={t('screenshot')} /> : <Notice tone="error">{error}</Notice>;
}
