// Chrome's on-device model, through the Prompt API. It has no tool calling, so it gets the text protocol.
import { ContextOverflow } from '../../agent/model';
import { msg, UserFailure } from '../../i18n/messages';
import { Failure, messageOf } from '../../lib/failure';
import { Runaway } from '../calls/runaway';
import type { Wire } from './wire';

type Availability = 'unavailable' | 'downloadable' | 'downloading' | 'available';

interface Turn {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

interface Session extends EventTarget {
  contextWindow?: number;
  /** The same, before Chrome renamed it. */
  inputQuota?: number;
  promptStreaming(input: Turn[], options: { signal: AbortSignal }): AsyncIterable<string>;
  destroy(): void;
}

interface Options {
  expectedOutputs: { type: 'text'; languages: string[] }[];
  initialPrompts?: Turn[];
  signal?: AbortSignal;
  monitor?(download: EventTarget): void;
}

declare const LanguageModel: {
  availability(options: Options): Promise<Availability>;
  create(options: Options): Promise<Session>;
};

const OPTIONS: Options = { expectedOutputs: [{ type: 'text', languages: ['en'] }] };
const WINDOW_BEFORE_DOWNLOAD = 4096;

export async function builtInAvailability(): Promise<Availability> {
  return typeof LanguageModel === 'undefined' ? 'unavailable' : LanguageModel.availability(OPTIONS);
}

export async function builtInWindow(): Promise<number> {
  const availability = await builtInAvailability();
  if (availability === 'unavailable') {
    throw new UserFailure(msg('noBuiltIn'));
  }
  if (availability !== 'available') return WINDOW_BEFORE_DOWNLOAD;
  const session = await LanguageModel.create(OPTIONS);
  const window = session.contextWindow ?? session.inputQuota ?? WINDOW_BEFORE_DOWNLOAD;
  session.destroy();
  return window;
}

const overflow = () => new ContextOverflow(msg('builtInOverflow'));

export const builtInWire: Wire = async ({ instructions, messages }, { signal, output, onDownload }) => {
  const turns = messages.map(({ role, text }): Turn => ({ role: role === 'assistant' ? role : 'user', content: text }));
  let session: Session | undefined;
  try {
    session = await LanguageModel.create({
      ...OPTIONS,
      initialPrompts: [{ role: 'system', content: instructions }],
      signal,
      monitor: (download) =>
        download.addEventListener('downloadprogress', (event) => onDownload((event as ProgressEvent).loaded)),
    });
    // Chrome makes room by dropping the oldest turns, and the task is among them.
    let hasDroppedTurns = false;
    session.addEventListener('contextoverflow', () => {
      hasDroppedTurns = true;
    });
    for await (const piece of session.promptStreaming(turns, { signal })) output.add('text', piece);
    if (hasDroppedTurns) throw overflow();
    return { text: output.text, calls: [] };
  } catch (error) {
    if (error instanceof Failure || error instanceof Runaway) throw error;
    if (error instanceof Error && error.name === 'QuotaExceededError') throw overflow();
    throw new UserFailure(msg('builtInFailed', messageOf(error)));
  } finally {
    session?.destroy();
  }
};
