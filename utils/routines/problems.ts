// Why a routine's call did not go through, for the user. No model is there to act on advice.
import { msg } from '../i18n/messages';
import { shownAddress } from '../i18n/quote';
import { describeWrite, problemOf } from '../i18n/results';
import type { CallRecord } from '../journal/call-records';
import { detailsOf, writesOf } from '../journal/outcomes';
import type { UserText } from '../protocol/user-text';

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

/** A text that has no message of its own is the model's: the fact, with its refs, and then which tool to try. */
function withoutAdvice(text: UserText): UserText {
  if (typeof text !== 'string') return 'parts' in text ? { ...text, parts: text.parts.map(withoutAdvice) } : text;
  const [fact = ''] = /^(?:"[^"]*"|[^.]|\.(?!\s))*\.?/.exec(text) ?? [];
  return fact.replace(/\[(?:[a-z]\w*\.)?\d+\] ?/g, '');
}
