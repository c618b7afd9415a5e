import { msg, UserFailure } from '../i18n/messages';
import type { ChatMessage, Prompt } from './model';
import { clip, estimatePrompt, estimateTokens } from './tokens';
import { mapUntrusted } from './transcript';

const SHORTEST_TEXT = 40;

function shorten(message: ChatMessage, tokens: number): ChatMessage {
  if (message.role === 'assistant') return message;
  if (message.role === 'user') return { ...message, text: mapUntrusted(message.text, (text) => clip(text, tokens)) };
  return { ...message, text: clip(message.text, tokens), images: tokens > SHORTEST_TEXT * 5 ? message.images : [] };
}

/** The last resort, for one request: cuts the longest texts from pages, and never the user's words, until it fits. */
export function squeeze(prompt: Prompt, limit: number): Prompt {
  let squeezed = prompt;
  let tokens = Math.max(...prompt.messages.map(({ text }) => estimateTokens(text)));
  while (estimatePrompt(squeezed) > limit) {
    if (tokens <= SHORTEST_TEXT) {
      throw new UserFailure(msg('messagesOverflow'));
    }
    tokens = Math.floor(tokens * 0.85);
    squeezed = { ...prompt, messages: prompt.messages.map((message) => shorten(message, tokens)) };
  }
  return squeezed;
}
