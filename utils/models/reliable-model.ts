import {
  type ChatMessage,
  ContextOverflow,
  type Meter,
  type Model,
  type Progress,
  type Prompt,
  type Reply,
} from '../agent/model';
import { estimateMessage, estimatePrompt } from '../agent/tokens';
import { msg, UserFailure } from '../i18n/messages';
import { z } from '../lib/zod';
import type { Usage } from '../protocol/events';
import type { Profile } from '../protocol/profiles';
import type { Abilities } from './abilities';
import { draftOf, FAULTS, interpret } from './calls/interpret';
import { Runaway } from './calls/runaway';
import { asTextProtocol } from './calls/text-protocol';
import { type Concession, concessionFor, KNOWN_CONCESSIONS } from './concessions';
import { diagnose, statedWindow } from './diagnose';
import { ServerError, Transient, Unreachable } from './errors';
import { presetOf } from './presets';
import { usageOf } from './prices';
import { withRetries } from './retry';
import { WindowEstimate } from './window-estimate';
import { Output } from './wires/output';
import type { Counts, Exchange, RawReply, Wire } from './wires/wire';

/** A way to reach one model. */
export interface Link {
  wire: Wire;
  abilities: Abilities;
  /** Tags this model's opaque data, which no other may be sent. */
  origin: string;
  patienceMs: number;
  /** The most tokens that one reply is expected to take. */
  longestReply: number;
}

/** Who asked for a reply. */
interface Caller {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  meter: Meter | undefined;
}

type Attempt = Reply | { fault: keyof typeof FAULTS; text: string };

const MOST_REPLIES = 3;
const QUOTED_LENGTH = 400;
/** Groq and llama.cpp report a call that they could not parse as an error of the request. */
const UNPARSED_CALL = /tool_use_failed|output_parse_failed|failed to parse (input|tool call)|error parsing tool call/i;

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
    if (!profile.reasoningEffort) this.concessions.add('no-effort');
    if (presetOf(profile).kind !== 'local' || profile.protocol !== 'chat') this.concessions.add('no-schema');
    if (!link.abilities.callsTools) this.concessions.add('text-tools');
    if (!link.abilities.seesImages) this.concessions.add('no-images');
  }

  get contextWindow(): number {
    return this.window.window;
  }

  get seesImages(): boolean {
    return !this.concessions.has('no-images') && !this.concessions.has('text-tools');
  }

  async reply(prompt: Prompt, signal: AbortSignal, onProgress: Caller['onProgress'], meter?: Meter): Promise<Reply> {
    const caller = { signal, onProgress, meter };
    let asked = prompt;
    for (let replies = 1; ; replies++) {
      const attempt = await withRetries((stalls) => this.negotiate(asked, caller, stalls), signal, onProgress);
      if (!('fault' in attempt)) return attempt;
      if (replies === MOST_REPLIES) {
        throw new UserFailure(msg('badReply', msg(`replyFault_${attempt.fault}`), replies));
      }
      const faulty: ChatMessage = { role: 'assistant', text: attempt.text.trim().slice(0, QUOTED_LENGTH), calls: [] };
      asked = { ...prompt, messages: [...prompt.messages, faulty, { role: 'user', text: FAULTS[attempt.fault] }] };
      onProgress({});
    }
  }

  /** Asks again at once for as long as the server's complaints have remedies. */
  private async negotiate(prompt: Prompt, caller: Caller, stalls: number): Promise<Attempt> {
    for (;;) {
      // A copy, since a delegate's request may add to the set while this one is under way.
      const concessions = new Set(this.concessions);
      try {
        return await this.attempt(prompt, caller, { concessions, patienceMs: this.link.patienceMs * 2 ** stalls });
      } catch (error) {
        const concession = error instanceof ServerError && concessionFor(error, concessions);
        if (!concession) throw this.explain(error, prompt);
        this.concessions.add(concession);
      }
    }
  }

  /** One request, which is counted however it ends. */
  private async attempt(
    prompt: Prompt,
    { signal, onProgress, meter }: Caller,
    terms: Pick<Exchange, 'concessions' | 'patienceMs'>,
  ): Promise<Attempt> {
    const input = estimatePrompt(prompt);
    const dearest = this.priced({ input, cached: 0, cacheWritten: input, output: this.link.longestReply });
    const bill = await meter?.admit(dearest.dollars ?? 0);
    const output = new Output((text) => onProgress({ draft: draftOf(text) }));
    const onDownload = (download: number) => onProgress(download < 1 ? { download } : {});
    let usage: Usage | undefined;
    let reply: Reply | undefined;
    try {
      let raw: RawReply;
      try {
        raw = await this.link.wire(this.fit(prompt), { ...terms, signal, output, onDownload });
        usage = this.usageOfWhole(raw, output, prompt);
      } catch (error) {
        const flaw = flawOf(error);
        if (flaw || signal.aborted || wasBilled(error, output)) usage = this.estimate(output, input);
        if (!flaw || !usage) throw error;
        raw = { text: output.text, calls: [], flaw };
      }
      const reading = interpret(raw, prompt.tools);
      if ('fault' in reading) return { ...reading, text: raw.text };
      const opaque = raw.replay ? { origin: this.link.origin, data: raw.replay } : undefined;
      reply = { ...reading, usage, ...(opaque && { opaque }) };
      return reply;
    } finally {
      output.close();
      if (reply) bill?.keep(reply.usage);
      else await bill?.discard(usage);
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
    const fitted = { ...prompt, messages };
    return this.concessions.has('text-tools') ? asTextProtocol(fitted, !this.concessions.has('no-schema')) : fitted;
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

  private usageOfWhole({ text, calls }: RawReply, output: Output, prompt: Prompt): Usage {
    const { counts } = output;
    if (!counts?.input) {
      return this.estimate(output, estimatePrompt(prompt), estimateMessage({ role: 'assistant', text, calls }));
    }
    this.window.counted(prompt, counts.input);
    return this.priced(counts);
  }

  /** Servers send their count last, so a request that broke off has none, or only that of its prompt. */
  private estimate({ counts, tokens }: Output, input: number, least = 0): Usage {
    const prompt = counts?.input ? counts : { ...counts, input, cached: 0, cacheWritten: 0 };
    return { ...this.priced({ ...prompt, output: Math.max(counts?.output ?? 0, tokens, least) }), estimated: true };
  }

  private priced(counts: Counts): Usage {
    return usageOf(counts, this.profile, this.link.abilities.price);
  }
}

function flawOf(error: unknown): RawReply['flaw'] {
  if (error instanceof Runaway) return error.flaw;
  return error instanceof ServerError && UNPARSED_CALL.test(error.report) ? 'garbled' : undefined;
}

/** A request that the server refused, or never got, costs nothing. One that stalled or broke off does. */
function wasBilled(error: unknown, { tokens, counts }: Output): boolean {
  return tokens > 0 || counts !== undefined || (error instanceof Transient && !(error instanceof Unreachable));
}
