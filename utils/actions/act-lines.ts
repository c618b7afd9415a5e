import type { Move } from '../protocol/intent';
import type { PageAction } from '../protocol/page-acting';
import { describeWrite } from '../tabs/holds';
import type { Attempt } from './perform';

const DONE: Record<PageAction['kind'], string> = {
  click: 'Clicked',
  fill: 'Filled',
  submit: 'Submitted from',
  press: 'Pressed the keys on',
  scroll: 'Scrolled',
  drag: 'Dropped it on',
};

/** The report of an action whose page was replaced before it could give its own. */
export function describeSent({ kind }: PageAction, { target: { ref, role, name } }: Move): string {
  return `${DONE[kind]} ${ref ? `[${ref}] ${role} ${JSON.stringify(name)}` : 'the page'}.`;
}

export function describeHolds({ record, settling }: Attempt): string[] {
  const fates = record.holds.map(({ request, fate }) => {
    if (fate === 'lost')
      return `${describeWrite(request)} was not sent: the page gave it up while it waited for approval.`;
    return fate === 'released' && request.releasable ? `${describeWrite(request)} was approved and sent.` : '';
  });
  const { unanswered } = settling;
  return [...fates, unanswered.length > 0 ? `No answer yet from ${unanswered.slice(0, 3).join(', ')}. Use wait.` : ''];
}
