// What every wire needs in order to send earlier turns.

import type { ChatMessage } from '../../agent/model';
import { toBase64 } from '../../lib/base64';
import { isRecord, parseJson } from '../../lib/text';
import type { BlobRef, Blobs } from '../../protocol/blobs';
import type { Call } from '../../protocol/events';

export type AssistantMessage = Extract<ChatMessage, { role: 'assistant' }>;
export type ToolMessage = Extract<ChatMessage, { role: 'tool' }>;

/** Servers refuse empty content. */
export const NOTHING = '(nothing)';

/** Servers parse earlier calls and refuse the whole request over a malformed one; its result tells what was wrong. */
export function argumentsOf(call: Call): Record<string, unknown> {
  const value = parseJson(call.arguments);
  return isRecord(value) ? value : {};
}

/** A turn can be replayed as it came only while its calls still have the ids that their results answer. */
export function hasCalls(message: AssistantMessage, ids: unknown[]): boolean {
  return ids.length === message.calls.length && message.calls.every(({ id }, index) => id === ids[index]);
}

export async function base64Of(image: BlobRef, blobs: Blobs): Promise<string> {
  return toBase64(await blobs.get(image.id));
}

export async function dataUrlOf(image: BlobRef, blobs: Blobs): Promise<string> {
  return `data:${image.type};base64,${await base64Of(image, blobs)}`;
}
