// Bytes cross to and from the background as base64.
import type { BlobRef } from '../../utils/protocol/blobs';
import { Failure } from '../../utils/protocol/failure';
import { t } from '../i18n';
import { sendCommand } from './commands';

export interface EncodedFile {
  name: string;
  type: string;
  base64: string;
}

export function encodeFile(file: File): Promise<EncodedFile> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(new Failure(t('errorFileUnreadable', file.name)));
    reader.onload = () => {
      const dataUrl = String(reader.result);
      resolve({ name: file.name, type: file.type, base64: dataUrl.split(';base64,')[1] ?? '' });
    };
    reader.readAsDataURL(file);
  });
}

export async function imageUrl({ id }: BlobRef): Promise<string> {
  const { type, base64 } = await sendCommand('getBlob', { id });
  return `data:${type};base64,${base64}`;
}

export async function download({ id, name }: BlobRef): Promise<void> {
  const { base64 } = await sendCommand('getBlob', { id });
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const link = document.createElement('a');
  // Untyped, so that no browser opens a model's HTML as one of our own pages.
  link.href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
