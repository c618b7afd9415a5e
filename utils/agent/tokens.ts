import type { ChatMessage, Prompt } from './model';

const PIECE = / ?[a-z]{1,8}|\d{1,3}|[!-/:-@[-`{-~]{1,3}|\n|[^\0-~]/gi;
const MESSAGE_OVERHEAD = 8;
const IMAGE_TOKENS = 1200;

/** Close to what current tokenizers count, and seldom below it: words, digits and symbols each cost their own. */
export function estimateTokens(text: string): number {
  return Math.max(text.match(PIECE)?.length ?? 0, Math.ceil(text.length / 4));
}

export function estimateMessage(message: ChatMessage): number {
  const calls = message.role === 'assistant' ? message.calls : [];
  const images = message.role === 'tool' ? message.images.length : 0;
  const callTokens = calls.reduce((sum, call) => sum + estimateTokens(JSON.stringify(call)) + MESSAGE_OVERHEAD, 0);
  return MESSAGE_OVERHEAD + estimateTokens(message.text) + callTokens + images * IMAGE_TOKENS;
}

export function estimatePrompt({ instructions, tools, messages }: Prompt): number {
  const fixed = estimateTokens(instructions) + estimateTokens(JSON.stringify(tools));
  return messages.reduce((sum, message) => sum + estimateMessage(message), fixed);
}

const CUT_MARK = '\n[cut to fit]\n';

/** Shortens a text to about this many tokens. It cuts the middle, since a result ends with its cursor and closing tag. */
export function clip(text: string, tokens: number): string {
  let clipped = text;
  let length = text.length;
  for (let size = estimateTokens(text); size > tokens && length > 0; size = estimateTokens(clipped)) {
    length = Math.floor(length * Math.min(0.95, Math.max(0, tokens) / size));
    const tail = Math.floor(length / 4);
    clipped = (text.slice(0, length - tail) + CUT_MARK + text.slice(text.length - tail)).toWellFormed();
  }
  return clipped;
}

/** The last lines that together fit in this many tokens. */
export function newestThatFit(lines: string[], tokens: number): string[] {
  let left = tokens;
  const lastLeftOut = lines.findLastIndex((line) => {
    left -= estimateTokens(line) + 1;
    return left < 0;
  });
  return lines.slice(lastLeftOut + 1);
}
