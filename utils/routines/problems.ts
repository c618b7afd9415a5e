// Why a routine's call did not go through, for the user. No model is there to act on advice.
import { type MessageKey, msg } from '../i18n/messages';
import { shownAddress } from '../i18n/quote';
import { describeWrite, problemOf } from '../i18n/results';
import type { CallRecord } from '../journal/call-records';
import { detailsOf, writesOf } from '../journal/outcomes';
import type { UserText } from '../protocol/user-text';

/** The user's own wording of messages that also tell a model what to do next. */
const PLAIN_MESSAGES = new Map<string, MessageKey>([
  ['readOnly', 'problemReadOnly'],
  ['noSuchSecret', 'problemNoSecret'],
]);

/** As against a rule, which refuses without asking. */
export const isDeniedByUser = ({ decisions }: CallRecord): boolean =>
  decisions.some(({ verdict }) => verdict === 'denied');

export function problemFor(record: CallRecord): UserText {
  const { result = { text: '', details: [] } } = record;
  if (isDeniedByUser(record)) return msg('problemDenied');
  const write = writesOf(record).find(({ outcome }) => outcome !== 'accepted');
  if (write) return describeWrite(write);
  if (detailsOf(result.details, 'failure').some(({ cause }) => cause === 'interrupted'))
    return msg('problemInterrupted');
  const load = detailsOf(result.details, 'navigation').find(({ stage }) => stage === 'failed' || stage === 'requested');
  return load ? msg('problemNotLoaded', shownAddress(load.url)) : withoutAdvice(problemOf(result));
}

/** A text that has no message of its own is the model's: each line gives a fact, with its refs, and then what to try. */
function withoutAdvice(text: UserText): UserText {
  if (typeof text !== 'string') {
    if ('parts' in text) return { ...text, parts: text.parts.map(withoutAdvice) };
    return { ...text, key: PLAIN_MESSAGES.get(text.key) ?? text.key };
  }
  const facts = text.split('\n').map((line) => /^(?:"[^"]*"|[^.]|\.(?!\s))*\.?/.exec(line)?.[0]);
  return facts.join(' ').replace(/\[(?:[a-z]\w*\.)?\d+\] ?/g, '');
}
