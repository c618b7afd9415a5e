// Guardrails that need no model. Each gives the reason why a text may not pass, or nothing.
import type { Call } from '../protocol/events';
import { type Guardrails, patternSource } from '../protocol/settings';
import { stringsIn } from './arguments';
import { MASK, maskCardNumbers } from './secrets/recognise';
import { phraseSource, toWords } from './vocabulary/words';

export const MAX_ARGUMENTS_LENGTH = 100_000;
export const MAX_ANSWER_LENGTH = 50_000;

export function objectionToTask(task: string, guardrails: Guardrails): string | undefined {
  if (maskCardNumbers(task) !== task) {
    return 'The message holds what looks like a card number, so it was not sent. Save it under Secrets in the settings, and refer to it by name.';
  }
  return blockedIn('message', task, guardrails);
}

export function objectionToCall({ name, arguments: json }: Call, guardrails: Guardrails): string | undefined {
  if (json.length > MAX_ARGUMENTS_LENGTH) return `Arguments may be ${MAX_ARGUMENTS_LENGTH} characters at most.`;
  if (name === 'fill' && json.includes(MASK)) {
    return 'That value is a hidden secret, which you cannot type. Use hand_over, so that the user enters it.';
  }
  return blockedIn('call', stringsIn(json).join('\n'), guardrails);
}

export function objectionToAnswer(answer: string, guardrails: Guardrails): string | undefined {
  if (answer.length > MAX_ANSWER_LENGTH) return `The answer is longer than ${MAX_ANSWER_LENGTH} characters.`;
  return blockedIn('answer', answer, guardrails);
}

function blockedIn(subject: string, text: string, { blockedPatterns }: Guardrails): string | undefined {
  const words = blockedPatterns.length > 0 ? toWords(text.toLowerCase()) : '';
  const found = blockedPatterns.find((entry) => {
    const source = patternSource(entry);
    if (source) return new RegExp(source, 'i').test(text);
    const phrase = toWords(entry.toLowerCase());
    return phrase ? new RegExp(phraseSource(phrase)).test(words) : text.includes(entry);
  });
  return found && `The ${subject} matches "${found}", which is blocked in the settings.`;
}
