import type { BlobRef } from '../protocol/blobs';
import { Failure } from '../protocol/failure';
import type { Move } from '../protocol/intent';
import type { PageAction, Upload } from '../protocol/page-acting';
import type { Kit } from './kit';

/** Browsers cap a message at 64 MB, and base64 adds a third. */
const MAX_UPLOAD_MEGABYTES = 40;
const ENCODING_CHUNK = 0x8000;

/** Adds what must stay out of the page until the gate has cleared `move`: saved secrets and the bytes of files. */
export async function supplyAction(kit: Kit, action: PageAction, move: Move): Promise<PageAction> {
  if (action.kind !== 'fill') return action;
  if (move.gesture === 'upload') {
    const files = namedAttachments(action.value, kit.attachments());
    return { ...action, files: await Promise.all(files.map((file) => encode(kit, file))) };
  }
  const revealed = await kit.revealSecrets(action.value, move.url);
  return revealed === action.value ? action : { ...action, revealed };
}

/** The attachments that a file field's value names, separated by commas or lines. */
export function namedAttachments(value: string, attachments: BlobRef[]): BlobRef[] {
  const named = (name: string) => attachments.findLast((file) => file.name.toLowerCase() === name.toLowerCase());
  const whole = value.trim();
  const names = named(whole) ? [whole] : whole.split(/\s*[,\n]\s*/);
  const files = names.map((name) => {
    const file = named(name);
    if (file) return file;
    const offer = attachments.map((attachment) => attachment.name).join(', ');
    const advice = offer ? `The attached files are: ${offer}.` : 'Ask the user to attach it in the panel.';
    throw new Failure(`No attached file is called "${name}". ${advice}`);
  });
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_UPLOAD_MEGABYTES * 1e6) {
    throw new Failure(`One upload holds at most ${MAX_UPLOAD_MEGABYTES} MB. Hand the page over to the user.`);
  }
  return files;
}

async function encode(kit: Kit, { id, name, type }: BlobRef): Promise<Upload> {
  const bytes = new Uint8Array(await (await kit.blobs.get(id)).arrayBuffer());
  let binary = '';
  for (let start = 0; start < bytes.length; start += ENCODING_CHUNK) {
    binary += String.fromCharCode(...bytes.subarray(start, start + ENCODING_CHUNK));
  }
  return { name, type, base64: btoa(binary) };
}
