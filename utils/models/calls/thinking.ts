const TAG = '(?:think|thinking|thought|reasoning)';
const OPENER = new RegExp(`^\\s*<${TAG}(?:\\s[^>]*)?>`, 'i');
const CLOSER = new RegExp(`</${TAG}\\s*>`, 'i');

export interface Spoken {
  /** What the model thought aloud before it answered. */
  thinking: string;
  answer: string;
  /** `unclosed`: all of it is thinking, and may end in a call. `unopened`: `thinking` may be part of the answer. */
  doubt?: 'unclosed' | 'unopened';
}

/** Parts a reply from the reasoning that leads it. Tags further on may be quotations or arguments, and stay. */
export function splitThinking(text: string): Spoken {
  const opener = OPENER.exec(text);
  const rest = text.slice(opener?.[0].length);
  const closer = CLOSER.exec(rest);
  if (!closer)
    return opener ? { thinking: rest, answer: '', doubt: 'unclosed' } : { thinking: '', answer: text.trim() };

  const before = rest.slice(0, closer.index);
  const after = rest.slice(closer.index + closer[0].length);
  if (opener) return OPENER.test(after) ? splitThinking(after) : { thinking: before, answer: after.trim() };
  if (new RegExp(`<${TAG}[\\s>]`, 'i').test(before)) return { thinking: '', answer: text.trim() };
  // Some templates put the opening tag in the prompt; some models close a tag that nobody opened.
  return after.trim()
    ? { thinking: before, answer: after.trim(), doubt: 'unopened' }
    : { thinking: '', answer: before.trim() };
}

/** What a reply says to the user. */
export function withoutThinking(text: string): string {
  const { thinking, answer, doubt } = splitThinking(text);
  return doubt === 'unopened' ? `${thinking.trim()}\n${answer}`.trim() : answer;
}
