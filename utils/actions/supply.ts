import { Denied } from '../agent/tool';
import { encodeFile } from '../lib/base64';
import { Failure } from '../lib/failure';
import type { BlobRef } from '../protocol/blobs';
import type { Move } from '../protocol/intent';
import type { PageAction } from '../protocol/page-acting';
import { MASK } from '../safety/secrets/recognise';
import type { ToolContext } from './context';
import { revealSecrets } from './secrets';

/** Browsers cap a message at 64 MB, and base64 adds a third. */
const MAX_UPLOAD_MEGABYTES = 40;

/** Throws if an action names a file or a secret that it cannot have. */
export function checkSupplies(context: ToolContext, action: PageAction, move: Move): void {
  if (action.kind !== 'fill' && action.kind !== 'type') return;
  if (move.gesture === 'upload') filesToUpload(action.value, context.attachments());
  else revealSecrets(action.value, move, context.secrets());
}

/** Adds what must stay out of the page until the gate has cleared `move`: saved secrets and the bytes of files. */
export async function supplyAction(context: ToolContext, action: PageAction, move: Move): Promise<PageAction> {
  if (action.kind !== 'fill' && action.kind !== 'type') return action;
  if (action.kind === 'fill' && move.gesture === 'upload') {
    const files = filesToUpload(action.value, context.attachments());
    // Each under its own name, and not the one that tells it from another attachment.
    return { ...action, files: await Promise.all(files.map(({ id }) => context.blobs.get(id).then(encodeFile))) };
  }
  if (move.field === 'secret') await context.conceal(action.value, move.url);
  const revealed = revealSecrets(action.value, move, context.secrets());
  return revealed === action.value ? action : { ...action, revealed };
}

/** A model that copies the mask from a view would type the dots themselves. */
export function refuseMasked(value: string): void {
  if (value.includes(MASK))
    throw new Denied(
      'That value is a hidden secret, which you cannot type. Use hand_over, so that the user enters it.',
    );
}

/** The attachments that a value names, separated by commas or lines. Undefined unless it names nothing else. */
export function namedAttachments(value: string, attachments: BlobRef[]): BlobRef[] | undefined {
  const named = (name: string) => attachments.findLast((file) => file.name.toLowerCase() === name.toLowerCase());
  const whole = value.trim();
  const files = (named(whole) ? [whole] : whole.split(/\s*[,\n]\s*/)).map(named);
  return files.every((file) => file !== undefined) ? files : undefined;
}

/** Throws if `value` is no list of attachments that can be uploaded. */
function filesToUpload(value: string, attachments: BlobRef[]): BlobRef[] {
  const files = namedAttachments(value, attachments);
  if (!files) {
    const offer = attachments.map(({ name }) => name).join(', ');
    const advice = offer ? `The attached files are: ${offer}.` : 'Ask the user to attach it in the panel.';
    throw new Failure(`No attached file is called "${value}".`, advice);
  }
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_UPLOAD_MEGABYTES * 1e6) {
    throw new Failure(`One upload holds at most ${MAX_UPLOAD_MEGABYTES} MB.`, 'Hand the page over to the user.');
  }
  return files;
}
