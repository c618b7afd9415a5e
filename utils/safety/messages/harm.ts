// Tells the writes whose harm is plain from their own words. Runs in pages too, so it uses no library.
import type { Pattern } from '../../lib/lazy-pattern';
import type { Harm } from '../../protocol/cards';
import type { Field, PageRequest } from '../../protocol/intent';
import { mutatedIn } from '../requests/graphql';
import { writingStatementsIn } from '../requests/sql';
import { harmOfUrl } from '../requests/url';
import { toWords } from '../vocabulary/words';
import { DELETING, FIXTURE, GRANTING, MESSAGES, PAYING, PAYMENTS, PUBLISHING, SENDING } from './words';

const VERBS: [Harm, Pattern][] = [
  ['delete', DELETING],
  ['pay', PAYING],
  ['send', SENDING],
  ['publish', PUBLISHING],
  ['account', GRANTING],
];

/** A field whose value names what is to be done, at any depth, as in a batch of queued commands. */
const COMMAND_FIELD = /(^|[.[])_?(type|kind|action|op|operation|operationName|cmd|command|method|event|intent)]?$/i;
const DELETION_FLAG = /^(is )?(deleted?|removed?|trashed|destroy)( (at|ids?))?( \d+)?$/;
const LONGEST_COMMAND = 60;

export function harmOfCommand(command: string): Harm | undefined {
  const words = toWords(command);
  const harm = VERBS.find(([, verbs]) => verbs.test(words))?.[0];
  return harm === 'delete' && FIXTURE.test(words) ? undefined : harm;
}

/** For a request or a frame that is known to be no read. Undefined if its words name no particular harm. */
export function harmOfWrite({ method, url, fields }: Pick<PageRequest, 'method' | 'url' | 'fields'>): Harm | undefined {
  // The page's own storage mostly follows what it has sent, as a draft is removed once it is posted.
  if (!/^(http|ws)/.test(url)) return undefined;
  if (method === 'DELETE') return 'delete';
  const last = new URL(url).pathname.split('/').findLast(Boolean) ?? '';
  if (writingStatementsIn(new URL(url), fields).some((each) => /^(del|delete|drop|truncate) /.test(each)))
    return 'delete';
  const named = [...fields.flatMap(commandsIn), last].map(harmOfCommand);
  const harm = harmOfUrl(url) ?? VERBS.find(([each]) => named.includes(each))?.[0];
  if (harm || method !== 'POST') return harm;
  if (PAYMENTS.test(toWords(last))) return 'pay';
  return MESSAGES.test(toWords(last)) ? 'send' : undefined;
}

function commandsIn({ name, value }: Field): string[] {
  if (COMMAND_FIELD.test(name)) return value.length <= LONGEST_COMMAND ? [value] : [];
  if (/(^|\.)query$/.test(name)) return mutatedIn([{ name: 'query', value }]);
  const key = toWords(name.replace(/^.*\.(?=\D)/, ''));
  return DELETION_FLAG.test(key) && !/^(false|0|null|)$/.test(value) ? ['delete'] : [];
}
