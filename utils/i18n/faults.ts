// What a schema refuses, said to a person. Zod's own messages, in any of its languages, speak of types and operators.
import type { z } from '../lib/zod';
import type { UserText } from '../protocol/user-text';
import { inEnglish, isMessageKey, joined, msg, sentences } from './messages';

type Issue = z.core.$ZodIssue;

/** Options for `parse`, so that a missing value can be told from a wrong one. */
export const IN_PLAIN_WORDS = { reportInput: true };

/** Faults of a value that someone typed, whose refusal is shown beside its field. */
const OF_A_TYPED_VALUE: Issue['code'][] = ['too_big', 'too_small', 'invalid_format', 'custom'];

export function describeRefusal({ issues }: z.ZodError): UserText {
  const lines = issues.map((issue) =>
    OF_A_TYPED_VALUE.includes(issue.code) ? describeFault(issue) : withPlace(issue),
  );
  return joined([...new Map(lines.map((line) => [inEnglish(line), line])).values()], '\n');
}

export function withPlace(issue: Issue): UserText {
  const place = issue.path.map((key) => (typeof key === 'number' ? `#${key + 1}` : String(key))).join(' → ');
  return sentences(place && msg('faultPlace', place), describeFault(issue));
}

function describeFault(issue: Issue): UserText {
  // A schema names a message of its own by its key.
  if (isMessageKey(issue.message)) return msg(issue.message);
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? msg('valueMissing') : describeKind(issue.expected);
    case 'too_big':
      if (issue.origin === 'string') return msg('textTooLong', issue.maximum);
      if (issue.origin === 'array') return msg('listTooLong', issue.maximum);
      return msg('numberTooBig', issue.maximum);
    case 'too_small':
      if (issue.origin === 'array' || issue.origin === 'string') {
        const isEmpty = issue.minimum === 1 || issue.origin === 'array';
        return isEmpty ? msg('valueEmpty') : msg('textTooShort', issue.minimum);
      }
      return issue.inclusive ? msg('numberTooSmall', issue.minimum) : msg('numberNotAbove', issue.minimum);
    case 'invalid_value':
      return describeChoices(issue.values);
    case 'unrecognized_keys':
      return msg('unknownField', issue.keys.join(', '));
    default:
      if ('options' in issue && Array.isArray(issue.options)) return describeChoices(issue.options);
      if (issue.code === 'invalid_format' && issue.format === 'url') return msg('notAnAddress');
      return msg('wrongForm');
  }
}

const describeChoices = (choices: unknown[]): UserText => msg('notAChoice', choices.join(', '));

function describeKind(expected: string): UserText {
  if (expected === 'string') return msg('notText');
  if (expected === 'number') return msg('notNumber');
  if (expected === 'int') return msg('notWhole');
  if (expected === 'boolean') return msg('notBoolean');
  return expected === 'array' ? msg('notList') : msg('notObject');
}
