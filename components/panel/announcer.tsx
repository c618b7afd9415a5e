import { stepsIn } from '../../utils/journal/steps';
import type { Conversation } from '../client/conversation';
import { joinFacts } from '../format';
import { t } from '../i18n';
import { answerOf, describeEnding } from '../timeline/ending';
import { describeIntent, describeStep } from '../timeline/wording';

/** `key` tells news apart that has the same words as the news before. */
function latestNews({ cards, isPausing, timeline }: Conversation): { key: string; text: string } | undefined {
  if (isPausing.value) return { key: 'pausing', text: t('handoverTitle_pausing') };
  const [waiting] = cards.value;
  if (waiting) {
    const { id: key, card } = waiting;
    if (card.kind === 'approval')
      return { key, text: joinFacts(t('approvalTitle'), describeIntent(card.intent), card.site) };
    return { key, text: joinFacts(t('stateWaiting'), card.kind === 'question' && card.question) };
  }
  const block = timeline.value.at(-1);
  if (block?.kind === 'end') {
    const { ending } = block.event;
    return { key: block.key, text: joinFacts(describeEnding(ending), answerOf(ending)) };
  }
  if (block?.kind !== 'work') return undefined;
  // A step has its proper wording once it is decided, and should be read out only once.
  const step = stepsIn(block.activities).findLast(({ decisions }) => decisions.length > 0);
  return step && { key: step.key, text: describeStep(step) };
}

/** Tells a screen reader of each new step, card and ending. */
export function Announcer({ conversation }: { conversation: Conversation }) {
  const news = latestNews(conversation);
  return (
    <p class="unseen" role="status">
      {news && <span key={news.key}>{news.text}</span>}
    </p>
  );
}
