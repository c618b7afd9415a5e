import { stepsIn } from '../../utils/journal/steps';
import type { Conversation } from '../client/conversation';
import { joinFacts } from '../format';
import { t } from '../i18n';
import { describeEnding } from '../timeline/ending';
import { describeIntent, describeStep } from '../timeline/wording';

function latestNews({ cards, timeline }: Conversation): string {
  const card = cards.value[0]?.card;
  if (card?.kind === 'approval') return joinFacts(t('approvalTitle'), describeIntent(card.intent), card.site);
  if (card) return joinFacts(t('stateWaiting'), card.kind === 'question' && card.question);
  const block = timeline.value.at(-1);
  if (block?.kind === 'end') {
    const { ending } = block.event;
    return joinFacts(describeEnding(ending), 'answer' in ending && ending.answer);
  }
  // A step has its proper wording once it is decided, and should be read out only once.
  const step = block?.kind === 'work' && stepsIn(block.activities).findLast(({ decisions }) => decisions.length > 0);
  return step ? describeStep(step) : '';
}

/** Tells a screen reader of each new step, card and ending. */
export function Announcer({ conversation }: { conversation: Conversation }) {
  return (
    <p class="unseen" role="status">
      {latestNews(conversation)}
    </p>
  );
}
