import {
  Ban,
  Check,
  CircleDashed,
  CircleHelp,
  Hand,
  LoaderCircle,
  type LucideIcon,
  Minus,
  TimerOff,
  X,
} from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { wordsIn } from '../../utils/journal/cards';
import { durationOf, type StepState, stateOf, type TimelineStep, verdictOf } from '../../utils/journal/steps';
import type { Closing } from '../../utils/protocol/cards';
import { Disclosure } from '../controls/disclosure';
import { Excerpt } from '../controls/excerpt';
import { Picture } from '../files/preview';
import { formatCost, formatCount, formatDuration, formatTokens, joinFacts } from '../format';
import { type MessageKey, t } from '../i18n';
import { FileList } from './files';
import { describeIntent, describeStep, describeWriteProblems } from './wording';

export const STATES: Record<StepState, { icon: LucideIcon; label: MessageKey }> = {
  queued: { icon: CircleDashed, label: 'stateQueued' },
  running: { icon: LoaderCircle, label: 'stateRunning' },
  waiting: { icon: Hand, label: 'stateWaiting' },
  ok: { icon: Check, label: 'stateOk' },
  failed: { icon: X, label: 'stateFailed' },
  denied: { icon: Ban, label: 'stateDenied' },
  refused: { icon: Ban, label: 'stateRefused' },
  expired: { icon: TimerOff, label: 'stateExpired' },
  skipped: { icon: Minus, label: 'stateSkipped' },
  unknown: { icon: CircleHelp, label: 'stateUnknown' },
};

const CALL_TITLES: Partial<Record<TimelineStep['reply']['chosenBy'], MessageKey>> = {
  routine: 'detailRoutineCall',
  script: 'detailScriptCall',
  client: 'detailClientCall',
};

interface Props {
  step: TimelineStep;
  /** Where a routine chooses the steps, one that the model chose says so. */
  isInRoutine: boolean;
  /** Shown under the step, folded or not. */
  children: ComponentChildren;
}

export function StepRow({ step, isInRoutine, children }: Props) {
  const state = stateOf(step);
  const { icon: Icon, label } = STATES[state];
  const ms = durationOf(step);
  const usage = step.choice?.usage;
  const facts = joinFacts(
    state !== 'ok' && t(label),
    describeOrigin(step, isInRoutine),
    ...step.cards.map(({ raised, closed }) => closed && describeAnswer(closed.answer, raised.card.kind === 'approval')),
    step.decisions.some(({ verdict }) => verdict === 'covered') && t('answerCovered'),
    ms !== undefined && formatDuration(ms),
    usage && formatTokens(usage),
    usage?.dollars !== undefined && formatCost(usage),
  );
  const problems = describeWriteProblems(step);
  const summary = (
    <>
      <Icon class="step-icon" />
      <span>
        {describeStep(step)}
        {state === 'ok' && <span class="unseen">{t(label)}</span>}
        <span class="hint step-facts">{facts}</span>
        {problems.length > 0 && <span class="hint step-facts">{problems.join(' ')}</span>}
      </span>
    </>
  );
  return (
    <li class="step" data-state={state}>
      <Disclosure summary={summary}>
        <StepDetails step={step} />
      </Disclosure>
      {children}
    </li>
  );
}

function describeOrigin({ reply }: TimelineStep, isInRoutine: boolean): string | undefined {
  const { chosenBy, step = '', row } = reply;
  if (chosenBy !== 'routine') return isInRoutine && chosenBy === 'model' ? t('chosenByModel') : undefined;
  // Opening the starting page, and keeping a batch's accounts, are not among the routine's numbered steps.
  const chooser = /^[1-9]/.test(step) ? t('chosenByRoutineStep', step) : t('chosenByRoutine');
  return joinFacts(chooser, row !== undefined && t('routineRow', row));
}

function describeAnswer(answer: Closing, isApproval: boolean): string | undefined {
  const words = wordsIn(answer);
  if (words) return t('answerSaid', words);
  return answer.choice === 'approve' && isApproval ? t('answerApproved') : undefined;
}

function StepDetails({ step }: { step: TimelineStep }) {
  const { call, reply, choice, saw, decisions, result } = step;
  const usage = choice?.usage;
  const effects = decisions.filter(({ intent }) => intent.kind !== 'read');
  return (
    <div class="step-details">
      {saw && (
        <>
          <h2>{t('detailSaw')}</h2>
          <Excerpt text={saw} />
        </>
      )}
      <h2>{t(CALL_TITLES[reply.chosenBy] ?? 'detailCall')}</h2>
      <Excerpt text={`${call.name} ${call.arguments}`} />
      {effects.length > 0 && <h2>{t('detailDid')}</h2>}
      {effects.map((decision) => (
        <p key={decision.seq}>
          {joinFacts(describeIntent(decision.intent), t(`verdict_${verdictOf(step, decision)}`))}
        </p>
      ))}
      {result && (
        <>
          <h2>{t('detailResult')}</h2>
          <Excerpt text={result.text} />
          {result.images?.map((image) => (
            <Picture key={image.id} image={image} description={t('screenshot')} />
          ))}
          <FileList files={result.files ?? []} />
        </>
      )}
      {usage && (
        <p class="hint">
          {joinFacts(
            t('detailTokens', ...[usage.input, usage.cached, usage.output].map(formatCount)),
            formatCost(usage),
          )}
        </p>
      )}
    </div>
  );
}
