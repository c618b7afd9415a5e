// Guardrails that need no model. Each gives the reason why a text may not pass, or nothing.

import { msg } from '../i18n/messages';
import type { Call } from '../protocol/events';
import { type Guardrails, patternSource } from '../protocol/settings';
import type { UserText } from '../protocol/user-text';
import { stringsIn } from './arguments';
import { maskCardNumbers } from './secrets/card-numbers';
import { phraseSource, toWords } from './vocabulary/words';

const MAX_ARGUMENTS_LENGTH = 100_000;
export const MAX_ANSWER_LENGTH = 50_000;

export function objectionToTask(task: string, guardrails: Guardrails): UserText | undefined {
  if (maskCardNumbers(task) !== task) {
    return msg('cardNumber');
  }
  return blockedIn('message', task, guardrails);
}

export function objectionToCall({ arguments: json }: Call, guardrails: Guardrails): UserText | undefined {
  if (json.length > MAX_ARGUMENTS_LENGTH) return `Arguments may be ${MAX_ARGUMENTS_LENGTH} characters at most.`;
  return blockedIn('call', stringsIn(json).join('\n'), guardrails);
}

export function objectionToAnswer(answer: string, guardrails: Guardrails): UserText | undefined {
  if (answer.length > MAX_ANSWER_LENGTH) return msg('answerTooLong', MAX_ANSWER_LENGTH);
  return blockedIn('answer', answer, guardrails);
}

function blockedIn(
  subject: 'message' | 'call' | 'answer',
  text: string,
  { blockedPatterns }: Guardrails,
): UserText | undefined {
  const words = blockedPatterns.length > 0 ? toWords(text.toLowerCase()) : '';
  const found = blockedPatterns.find((entry) => {
    const source = patternSource(entry);
    if (source) return new RegExp(source, 'i').test(text);
    const phrase = toWords(entry.toLowerCase());
    return phrase ? new RegExp(phraseSource(phrase)).test(words) : text.includes(entry);
  });
  return found && msg('blockedWord', msg(`blockedIn_${subject}`), found);
}
