import { type ChatMessage, ContextOverflow, type Model, type Progress, type Prompt, type Reply } from '../agent/model';
import { estimateMessage, estimatePrompt } from '../agent/tokens';
import { msg, UserFailure } from '../i18n/messages';
import { z } from '../lib/zod';
import type { Usage } from '../protocol/events';
import type { Profile } from '../protocol/profiles';
import type { Abilities } from './abilities';
import { draftOf, FAULTS, interpret } from './calls/interpret';
import { repairCall } from './calls/repair';
import { asTextProtocol } from './calls/text-protocol';
import { type Concession, concessionFor, KNOWN_CONCESSIONS } from './concessions';
import { diagnose, statedWindow } from './diagnose';
import { ServerError } from './errors';
import { addUsage, usageOf } from './prices';
import { withRetries } from './retry';
import { WindowEstimate } from './window-estimate';
import type { Exchange, RawReply, Wire } from './wires/wire';

/** A way to reach one model. */
export interface Link {
  wire: Wire;
  abilities: Abilities;
  /** Tags this model's opaque data, which no other may be sent. */
  origin: string;
  patienceMs: number;
}

const MOST_REPLIES = 3;
const QUOTED_LENGTH = 400;
/** Groq and llama.cpp report a call that they could not parse as an error of the request. */
const UNPARSED_CALL = /tool_use_failed|failed to parse (input|tool call)|error parsing tool call/i;

/** Makes a `Model` of any wire: it retries, gives way to the server, mends calls, asks again, and counts the cost. */
export class ReliableModel implements Model {
  readonly name: string;
  private readonly window: WindowEstimate;
  private readonly concessions: Set<Concession>;

  constructor(
    private readonly profile: Profile,
    private readonly key: string | undefined,
    private readonly link: Link,
  ) {
    this.name = profile.model;
    this.window = new WindowEstimate(link.abilities.contextWindow);
    this.concessions = new Set(KNOWN_CONCESSIONS[profile.provider]);
    if (!link.abilities.callsTools) this.concessions.add('text-tools');
    if (!link.abilities.seesImages) this.concessions.add('no-images');
  }

  get contextWindow(): number {
    return this.window.window;
  }

  get seesImages(): boolean {
    return !this.concessions.has('no-images') && !this.concessions.has('text-tools');
  }

  async reply(prompt: Prompt, signal: AbortSignal, onProgress: (progress: Progress) => void): Promise<Reply> {
    let asked = prompt;
    let usage: Usage = { input: 0, cached: 0, output: 0 };

    for (let replies = 1; ; replies++) {
      const raw = await withRetries((stalls) => this.send(asked, signal, onProgress, stalls), signal, onProgress);
      usage = addUsage(usage, this.usageOf(raw, asked));
      const reading = interpret(raw, prompt.tools);
      if (!('fault' in reading)) {
        const calls = reading.calls.flatMap((call) => repairCall(call, prompt.tools));
        const opaque = raw.replay ? { origin: this.link.origin, data: raw.replay } : undefined;
        return { text: reading.text, calls, usage, ...(opaque && { opaque }) };
      }

      if (replies === MOST_REPLIES) {
        throw new UserFailure(msg('badReply', msg(`replyFault_${reading.fault}`), replies));
      }
      const faulty: ChatMessage = { role: 'assistant', text: raw.text.trim().slice(0, QUOTED_LENGTH), calls: [] };
      asked = { ...prompt, messages: [...prompt.messages, faulty, { role: 'user', text: FAULTS[reading.fault] }] };
      onProgress({});
    }
  }

  private async send(prompt: Prompt, signal: AbortSignal, onProgress: (progress: Progress) => void, stalls: number) {
    for (;;) {
      // A copy, since a delegate's request may add to the set while this one is under way.
      const concessions = new Set(this.concessions);
      const exchange: Exchange = {
        signal,
        concessions,
        patienceMs: this.link.patienceMs * 2 ** stalls,
        onText: (text) => onProgress({ draft: draftOf(text) }),
        onDownload: (download) => onProgress(download < 1 ? { download } : {}),
      };
      try {
        return await this.link.wire(this.fit(prompt), exchange);
      } catch (error) {
        if (!(error instanceof ServerError)) throw this.explain(error, prompt);
        if (UNPARSED_CALL.test(error.report)) return { text: '', calls: [], flaw: 'garbled' } satisfies RawReply;
        const concession = concessionFor(error, concessions);
        if (!concession) throw this.explain(error, prompt);
        this.concessions.add(concession);
      }
    }
  }

  /** Leaves out what this model cannot take. */
  private fit(prompt: Prompt): Prompt {
    const replays = !this.concessions.has('no-replay');
    const messages = prompt.messages.map((message): ChatMessage => {
      if (message.role === 'tool' && !this.seesImages) return { ...message, images: [] };
      if (message.role !== 'assistant' || (replays && message.opaque?.origin === this.link.origin)) return message;
      return { ...message, opaque: undefined };
    });
    return this.concessions.has('text-tools') ? asTextProtocol({ ...prompt, messages }) : { ...prompt, messages };
  }

  private explain(error: unknown, prompt: Prompt): unknown {
    if (error instanceof z.ZodError) {
      return new UserFailure(msg('wrongProtocol'));
    }
    const failure = error instanceof ServerError ? diagnose(error, this.profile, this.key) : error;
    if (failure instanceof ContextOverflow) {
      this.window.overflowed(prompt, error instanceof ServerError ? statedWindow(error) : undefined);
    }
    return failure;
  }

  private usageOf({ counts, text, calls }: RawReply, prompt: Prompt): Usage {
    if (counts?.input) {
      this.window.counted(prompt, counts.input);
      return usageOf(counts, this.profile);
    }
    const input = estimatePrompt(prompt);
    const output = estimateMessage({ role: 'assistant', text, calls });
    return { ...usageOf({ ...counts, input, cached: 0, cacheWritten: 0, output }, this.profile), estimated: true };
  }
}
