import type { Signal } from '@preact/signals';
import { Globe, ShieldAlert } from 'lucide-preact';
import { useId, useState } from 'preact/hooks';
import { documentOf } from '../../utils/journal/whereabouts';
import {
  type ApprovalCard as Approval,
  type Concern,
  MAX_APPROVAL_COUNT,
  MAX_MESSAGE_LENGTH,
} from '../../utils/protocol/cards';
import { KeptText } from '../client/kept-text';
import { isEnter } from '../composer/focus';
import { Button } from '../controls/button';
import { TextField } from '../controls/fields';
import { type MessageKey, t } from '../i18n';
import { AnswerButton, Card, type CardLink, useAnswering } from './card';
import { CauseFacts, Fact, HiddenFields, IntentFacts } from './facts';

const SUGGESTED_COUNT = 10;

const CONCERNS: Record<Concern, MessageKey> = {
  delete: 'concernDelete',
  pay: 'concernPay',
  send: 'concernSend',
  publish: 'concernPublish',
  upload: 'concernUpload',
  account: 'concernAccount',
  submit: 'concernSubmit',
  write: 'concernWrite',
  confirm: 'concernConfirm',
  unsaved: 'concernUnsaved',
  'new-site': 'concernNewSite',
  'unoffered-url': 'concernUnofferedUrl',
  'carry-data': 'concernCarryData',
  'every-step': 'concernEveryStep',
  'unknown-outcome': 'concernUnknownOutcome',
  guardrail: 'concernGuardrail',
  memory: 'concernMemory',
};

export function ApprovalCard({ card, link }: { card: Approval; link: CardLink }) {
  return (
    <Card
      link={link}
      icon={ShieldAlert}
      title={t('approvalTitle')}
      actions={<ApprovalActions card={card} link={link} />}
    >
      <ul class="concerns">
        {card.concerns.map((concern) => (
          <li key={concern}>{t(CONCERNS[concern])}</li>
        ))}
      </ul>
      <dl class="facts">
        {card.site && (
          <>
            <dt>{t('factSite')}</dt>
            <dd class="site">
              <Globe />
              {card.site}
            </dd>
          </>
        )}
        <Fact label="factPage">{documentOf(card)}</Fact>
        <CauseFacts moves={card.cause ?? []} />
        <IntentFacts intent={card.intent} />
      </dl>
      {card.isAutosave && <p class="hint">{t('autosaveHint')}</p>}
    </Card>
  );
}

function ApprovalActions({ card: { offers, site, intent }, link }: { card: Approval; link: CardLink }) {
  const [{ text: instruction }] = useState(() => new KeptText(`instruction:${link.id}`));
  const [isInstructing, setInstructing] = useState<boolean>();
  const hasComeBack = isInstructing === false;

  function cancel(): void {
    instruction.value = '';
    setInstructing(false);
  }

  if (isInstructing || instruction.value) return <Instruction text={instruction} onCancel={cancel} />;
  return (
    <>
      <div class="row">
        <AnswerButton look="primary" answer={{ choice: 'approve' }}>
          {t('approve')}
        </AnswerButton>
        <AnswerButton answer={{ choice: 'deny' }}>{t('deny')}</AnswerButton>
        <Button ref={hasComeBack ? focus : undefined} look="quiet" onClick={() => setInstructing(true)}>
          {t('denyWithInstruction')}
        </Button>
      </div>
      {/* After the buttons, so that the first Tab always reaches Approve. */}
      <HiddenFields intent={intent} />
      {offers.length > 0 && (
        <div class="offers">
          {offers.includes('count') && <CountOffer suggested={link.rowsLeft || SUGGESTED_COUNT} />}
          {offers.includes('always') && (
            <AnswerButton answer={{ choice: 'approve', remember: 'always' }}>{t('offerAlways', site)}</AnswerButton>
          )}
          {offers.includes('reads') && (
            <AnswerButton answer={{ choice: 'approve', remember: 'reads' }}>{t('offerReads')}</AnswerButton>
          )}
        </div>
      )}
    </>
  );
}

function CountOffer({ suggested }: { suggested: number }) {
  const id = useId();
  const [text, setText] = useState(String(suggested));
  const count = Number(text);
  const isValid = Number.isInteger(count) && count >= 1 && count <= MAX_APPROVAL_COUNT;
  return (
    <div class="count-offer">
      <label class="unseen" for={id}>
        {t('offerCountLabel')}
      </label>
      <input
        id={id}
        type="number"
        min={1}
        max={MAX_APPROVAL_COUNT}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <AnswerButton disabled={!isValid} title={t('offerCountHint')} answer={{ choice: 'approve', count }}>
        {isValid ? t('offerCount', count) : t('offerCountRange', MAX_APPROVAL_COUNT)}
      </AnswerButton>
    </div>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

function Instruction({ text, onCancel }: { text: Signal<string>; onCancel(): void }) {
  const { give } = useAnswering();
  const answer = { choice: 'deny', instruction: text.value.trim() || undefined } as const;
  return (
    <>
      <TextField
        ref={focus}
        label={t('instructionLabel')}
        maxLength={MAX_MESSAGE_LENGTH}
        value={text.value}
        onText={(typed) => (text.value = typed)}
        onKeyDown={(event) => isEnter(event) && give(answer)}
      />
      <div class="row">
        <AnswerButton answer={answer}>{t('deny')}</AnswerButton>
        <Button look="quiet" onClick={onCancel}>
          {t('back')}
        </Button>
      </div>
    </>
  );
}
