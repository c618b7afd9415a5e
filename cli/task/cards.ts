import { messageOf } from '../../utils/lib/failure';
import { type Answer, type Card, MAX_APPROVAL_COUNT } from '../../utils/protocol/cards';
import type { Conversation } from '../browser/conversation';
import { oneLine } from '../common/printable';
import { describeCard } from './describe';
import type { Say } from './output';
import type { Terminal } from './terminal';

export interface Answerer {
  /** How an approval card is answered without asking, if it is. */
  ruling(card: Extract<Card, { kind: 'approval' }>): { approves: boolean; why: string } | undefined;
  terminal: Terminal | undefined;
  say: Say;
}

export type Decision = Answer | 'stop';
/** Without a decision, the card is left to the panel. */
type Decide = (card: Card, closed: AbortSignal) => Promise<Decision | undefined>;

const PROMPTS = {
  approval: 'Approve? [y/N] ',
  limit: 'Go on? [y/N] ',
  handover: 'Go on? [y/N] ',
  question: 'Your answer (none stops the task): ',
};

/** Answers every card that the conversation raises from now on, also after its run has ended. */
export function answerCards(conversation: Conversation, answerer: Answerer): void {
  decideCards(conversation, (card, closed) => decide(card, answerer, closed));
}

export function decideCards(conversation: Conversation, decideOn: Decide): void {
  const open = new Map<string, AbortController>();

  async function answer(id: string, card: Card): Promise<void> {
    const closing = new AbortController();
    open.set(id, closing);
    const decision = await decideOn(card, closing.signal);
    if (!decision || closing.signal.aborted) return;
    try {
      await (decision === 'stop' ? conversation.stop() : conversation.answer(id, decision));
    } catch (error) {
      console.error(`The card was not answered: ${oneLine(messageOf(error))}`);
      // A card that expired meanwhile does no harm. One that is still open would hold the run for ever.
      if (!closing.signal.aborted) await conversation.stop().catch(() => {});
    }
  }

  conversation.on('event', (event) => {
    if (event.type === 'card_raised') void answer(event.id, event.card);
    if (event.type === 'card_closed') open.get(event.id)?.abort();
  });
}

async function decide(card: Card, { ruling, terminal, say }: Answerer, closed: AbortSignal): Promise<Decision> {
  const ruled = card.kind === 'approval' && ruling(card);
  if (ruled) {
    say(`${describeCard(card)}\n    ${ruled.why}`);
    return ruled.approves ? { choice: 'approve' } : { choice: 'deny' };
  }
  if (!terminal) {
    say(`${describeCard(card)}\n    There is no terminal to ask on, so the answer is no.`);
    return refusalOf(card);
  }
  const canCount = card.kind === 'approval' && card.offers.includes('count');
  const hint = canCount ? `A number up to ${MAX_APPROVAL_COUNT} approves that many such steps.\n` : '';
  const typed = await terminal(`${describeCard(card)}\n${hint}${PROMPTS[card.kind]}`, closed);
  if (!typed) return refusalOf(card);
  if (card.kind === 'question') return { choice: 'reply', text: typed };
  const count = /^\d+$/.test(typed) ? Number(typed) : 0;
  if (canCount && count > 0 && count <= MAX_APPROVAL_COUNT) return { choice: 'approve', count };
  return /^y(es)?$/i.test(typed) ? { choice: 'approve' } : refusalOf(card);
}

/** A denied limit ends the run under that limit's name, which says more than Stop would. */
export function refusalOf({ kind }: Card): Decision {
  return kind === 'approval' || kind === 'limit' ? { choice: 'deny' } : 'stop';
}
