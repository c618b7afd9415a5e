import { fromBase64, toBase64 } from '../../utils/lib/base64';
import { Failure } from '../../utils/lib/failure';
import type { BlobRef } from '../../utils/protocol/blobs';
import { t } from '../i18n';
import { sendCommand } from './commands';

export async function encodeFile(file: File): Promise<{ name: string; type: string; base64: string }> {
  const base64 = await toBase64(file).catch(() => {
    throw new Failure(t('errorFileUnreadable', file.name));
  });
  return { name: file.name, type: file.type, base64 };
}

export async function imageUrl({ id }: BlobRef): Promise<string> {
  const { type, base64 } = await sendCommand('getBlob', { id });
  return `data:${type};base64,${base64}`;
}

export async function download({ id, name }: BlobRef): Promise<void> {
  const { base64 } = await sendCommand('getBlob', { id });
  offerDownload(name, fromBase64(base64, ''));
}

export function offerDownload(name: string, content: Blob): void {
  const link = document.createElement('a');
  // Untyped, so that no browser opens a model's HTML as one of our own pages.
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
