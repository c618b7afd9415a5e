// A result's details as the user is told them. agent/result-text.ts words the same for the model.
import type { Detail, Write } from '../protocol/details';
import type { EventOf } from '../protocol/events';
import type { UserText } from '../protocol/user-text';
import { msg, sentences } from './messages';
import { shownAddress } from './quote';

export function describeWrite({ method, url, outcome, status, cause, error, isPartial }: Write): UserText {
  const request = `${method} ${shownAddress(url)}`;
  if (outcome === 'unknown' && cause) return msg('write_unknownSignIn', request);
  if (outcome !== 'refused') return msg(`write_${outcome}`, request);
  return sentences(
    cause
      ? msg(`refusal_${cause === 'sign-in' ? 'signIn' : cause}`, request)
      : msg('write_refused', request, status ?? ''),
    error,
    isPartial ? msg('write_partial') : undefined,
  );
}

function problemIn(detail: Detail): UserText | undefined {
  if (detail.kind === 'failure') return detail.text;
  if (detail.kind === 'write') return detail.outcome === 'accepted' ? undefined : describeWrite(detail);
  return detail.kind === 'action' && detail.failed ? detail.report : undefined;
}

/** Why a call did not go through, in a line. Failing all else, that is how its stored text begins. */
export function problemOf({ details = [], text }: Pick<EventOf<'call_result'>, 'details' | 'text'>): UserText {
  return details.map(problemIn).find(Boolean) ?? text.split('\n', 1)[0] ?? '';
}
