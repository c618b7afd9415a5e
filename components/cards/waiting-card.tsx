import { Gauge, Hand, LoaderCircle, MessageCircleQuestion } from 'lucide-preact';
import { batchProgress } from '../../utils/journal/batches';
import { currentRun } from '../../utils/journal/runs';
import { type Card as CardData, MAX_APPROVAL_COUNT } from '../../utils/protocol/cards';
import { sendCommand } from '../client/commands';
import type { Conversation } from '../client/conversation';
import { t } from '../i18n';
import { LIMITS } from '../timeline/ending';
import { ApprovalCard } from './approval';
import { AnswerButton, Card, type CardLink } from './card';
import { OpenApprovals } from './counted-approvals';
import { LimitQuestion } from './limit';

/** The oldest card that waits. One at a time, so that an answer cannot go to the wrong one. */
export function WaitingCard({ conversation }: { conversation: Conversation }) {
  const [first, ...others] = conversation.cards.value;
  if (!first) return <OpenApprovals conversation={conversation} />;
  const batch = batchProgress(currentRun(conversation.events.value));
  const link: CardLink = {
    id: first.id,
    kind: first.card.kind,
    others: others.length,
    rowsLeft: batch && Math.min(batch.rows - batch.done, MAX_APPROVAL_COUNT),
    answer: (answer) => sendCommand('answer', { conversation: first.conversation, card: first.id, answer }),
  };
  return (
    <>
      <OpenApprovals conversation={conversation} />
      <CardOfKind key={first.id} card={first.card} link={link} conversation={conversation} />
    </>
  );
}

function CardOfKind({ card, link, conversation }: { card: CardData; link: CardLink; conversation: Conversation }) {
  switch (card.kind) {
    case 'approval':
      return <ApprovalCard card={card} link={link} />;
    case 'question':
      return (
        <Card link={link} icon={MessageCircleQuestion} title={t('questionTitle')} actions={<Choices {...card} />}>
          <p class="verbatim">{card.question}</p>
        </Card>
      );
    case 'handover': {
      const stage = conversation.isPausing.value ? 'pausing' : card.cause;
      return (
        <Card
          link={link}
          icon={stage === 'pausing' ? LoaderCircle : Hand}
          title={t(`handoverTitle_${stage}`)}
          actions={stage === 'client' ? <YesOrNo yes={t('clientLetIn')} no={t('clientKeepOut')} /> : <YesOrNo />}
        >
          {card.need && <p class="verbatim">{card.need}</p>}
          <p class={card.need ? 'hint' : undefined}>{t(`handoverHint_${stage}`)}</p>
        </Card>
      );
    }
    case 'limit':
      return (
        <Card link={link} icon={Gauge} title={t(LIMITS[card.limit])} actions={<YesOrNo />}>
          <LimitQuestion limit={card.limit} run={currentRun(conversation.events.value)} />
        </Card>
      );
  }
}

function Choices({ choices }: { choices: string[] }) {
  return (
    <div class="choices">
      {choices.map((text) => (
        <AnswerButton answer={{ choice: 'reply', text }}>{text}</AnswerButton>
      ))}
      <p class="hint">{t(choices.length > 0 ? 'questionOrType' : 'questionType')}</p>
    </div>
  );
}

function YesOrNo({ yes = t('continue'), no = t('stopHere') }) {
  return (
    <div class="row">
      <AnswerButton look="primary" answer={{ choice: 'approve' }}>
        {yes}
      </AnswerButton>
      <AnswerButton answer={{ choice: 'deny' }}>{no}</AnswerButton>
    </div>
  );
}
