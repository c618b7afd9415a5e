import { signal } from '@preact/signals';
import browser from 'webextension-polyfill';
import { z } from '../../utils/lib/zod';
import { draftSchema, RECORDING_KEY, type RecordingView } from '../../utils/protocol/teaching';
import { sendCommand } from './commands';

/** `replaces` names the saved routine whose place it will take. */
const openDraftSchema = draftSchema.extend({ replaces: z.string().optional() });
export type OpenDraft = z.infer<typeof openDraftSchema>;

const DRAFT_KEY = 'routine-draft';

export const recording = signal<RecordingView | undefined>(undefined);
/** The routine that the panel's editor has. */
export const openDraft = signal<OpenDraft | undefined>(undefined);
/** One that was in the editor when the panel was closed. */
export const leftDraft = signal<OpenDraft | undefined>(undefined);

/** Keeps it until the browser closes, so that closing the panel loses nothing. */
export const keepDraft = (draft: OpenDraft): Promise<void> => browser.storage.session.set({ [DRAFT_KEY]: draft });

export function editInPanel(draft: OpenDraft): Promise<void> {
  [openDraft.value, leftDraft.value] = [draft, undefined];
  return keepDraft(draft);
}

export function closeDraft(): Promise<void> {
  openDraft.value = undefined;
  return browser.storage.session.remove(DRAFT_KEY);
}

export async function followTeaching(): Promise<void> {
  async function reload(): Promise<void> {
    recording.value = (await sendCommand('getRecording', {})).recording;
  }
  const { session } = browser.storage;
  session.onChanged.addListener((changes) => RECORDING_KEY in changes && void reload());
  const stored = await session.get([DRAFT_KEY, RECORDING_KEY]);
  leftDraft.value = openDraftSchema.safeParse(stored[DRAFT_KEY]).data;
  if (stored[RECORDING_KEY]) await reload();
}
