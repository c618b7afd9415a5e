import { lastOf } from '../../utils/journal/runs';
import type { Card } from '../../utils/protocol/cards';
import type { Conversation } from '../browser/conversation';
import { type Decision, decideCards, refusalOf } from '../task/cards';
import { describeCard } from '../task/describe';
import type { LaunchedOptions } from './options';

type Policy = Pick<LaunchedOptions, 'approve' | 'headed'>;

/** Answers the cards that --approve rules on, and in a headless browser all others too. Stdin is the client's. */
export function answerUnattended(conversation: Conversation, policy: Policy): void {
  decideCards(conversation, async (card) => {
    const decision = decisionOn(card, policy, lastOf(conversation.events, 'client_started') !== undefined);
    const answer = typeof decision === 'object' ? decision.choice : (decision ?? 'left to the panel');
    console.error(`${describeCard(card)}\n    Answer   ${answer}`);
    return decision;
  });
}

export function decisionOn(card: Card, { approve, headed }: Policy, clientDrives: boolean): Decision | undefined {
  if (card.kind === 'approval' && approve === 'allow') return { choice: 'approve' };
  if (card.kind === 'approval' && (approve === 'deny' || !headed)) {
    const isAboutSite = card.offers.includes('always');
    const flag = isAboutSite ? `--allow-site ${card.site}` : '--approve allow';
    return { choice: 'deny', instruction: `The server denies this unless it is started with ${flag}.` };
  }
  if (headed) return undefined;
  if (card.kind === 'question') return { choice: 'deny' };
  // A client has limits of its own, and nobody is here to press Continue. What costs money stays limited.
  const isOnlyLong = card.kind === 'limit' && clientDrives && ['steps', 'time'].includes(card.limit);
  return isOnlyLong || (card.kind === 'handover' && card.cause === 'client') ? { choice: 'approve' } : refusalOf(card);
}
