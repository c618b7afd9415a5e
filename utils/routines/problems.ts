// Why a routine's call did not go through, for the user. No model is there to act on advice.
import { type MessageKey, msg } from '../i18n/messages';
import { shownAddress } from '../i18n/quote';
import { describeWrite, problemOf } from '../i18n/results';
import type { CallRecord } from '../journal/call-records';
import { detailsOf, writesOf } from '../journal/outcomes';
import type { UserText } from '../protocol/user-text';
import { withoutRefs } from '../protocol/view-lines';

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
  return load ? msg('problemNotLoaded', shownAddress(load.url)) : forPerson(problemOf(result));
}

function forPerson(text: UserText): UserText {
  if (typeof text === 'string') return withoutRefs(text);
  if ('parts' in text) return { ...text, parts: text.parts.map(forPerson) };
  return { ...text, key: PLAIN_MESSAGES.get(text.key) ?? text.key };
}
