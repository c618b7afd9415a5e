// What a schema refuses, said to a person. Zod's own messages, in any of its languages, speak of types and operators.
import type { z } from '../lib/zod';

type Issue = z.core.$ZodIssue;

/** Options for `parse`. A message that the schema gives comes first. */
export const IN_PLAIN_WORDS = { error: describeFault };

/** Faults of a value that someone typed, whose refusal is shown beside its field. */
const OF_A_TYPED_VALUE: Issue['code'][] = ['too_big', 'too_small', 'invalid_format', 'custom'];

export function describeRefusal({ issues }: z.ZodError): string {
  const lines = issues.map((issue) => (OF_A_TYPED_VALUE.includes(issue.code) ? issue.message : withPlace(issue)));
  return [...new Set(lines)].join('\n');
}

export function withPlace({ path, message }: Issue): string {
  const place = path.map((key) => (typeof key === 'number' ? `#${key + 1}` : String(key))).join(' → ');
  return place ? `The fault is at ${place}. ${message}` : message;
}

function describeFault(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'A value is missing.' : describeKind(issue.expected);
    case 'too_big':
      if (issue.origin === 'string') return `Use ${issue.maximum} characters at most.`;
      if (issue.origin === 'array') return `The list may have ${issue.maximum} entries at most.`;
      return `The number may be ${issue.maximum} at most.`;
    case 'too_small':
      if (issue.origin === 'array' || issue.origin === 'string') {
        const isEmpty = issue.minimum === 1 || issue.origin === 'array';
        return isEmpty ? 'This may not be empty.' : `Use ${issue.minimum} characters or more.`;
      }
      return issue.inclusive
        ? `The number must be ${issue.minimum} or more.`
        : `The number must be above ${issue.minimum}.`;
    case 'invalid_value':
      return describeChoices(issue.values);
    case 'unrecognized_keys':
      return `Errand knows no field named ${issue.keys.join(', ')}.`;
    default:
      if ('options' in issue && Array.isArray(issue.options)) return describeChoices(issue.options);
      if (issue.code === 'invalid_format' && issue.format === 'url')
        return 'Give a whole web address, such as https://example.com.';
      return 'The value is not in a form that Errand reads.';
  }
}

const describeChoices = (choices: unknown[]): string => `The value must be one of: ${choices.join(', ')}.`;

function describeKind(expected: string): string {
  if (expected === 'string') return 'The value must be text.';
  if (expected === 'number') return 'The value must be a number.';
  if (expected === 'int') return 'The value must be a whole number.';
  if (expected === 'boolean') return 'The value must be true or false.';
  return expected === 'array' ? 'The value must be a list, in [ ].' : 'The value must be an object, in { }.';
}
