import { Check, Copy } from 'lucide-preact';
import { useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import { changeMadeBy } from '../../utils/journal/outcomes';
import type { TimelineStep } from '../../utils/journal/steps';
import type { RunEnd } from '../../utils/journal/timeline';
import { totalUsage, workingMs } from '../../utils/journal/usage';
import type { LimitKind } from '../../utils/protocol/cards';
import type { Ending, JournalEvent } from '../../utils/protocol/events';
import { BatchEnding, isBatch } from '../batches/ending';
import { IconButton } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { formatDuration, formatTokens, formatTotalCost, joinFacts } from '../format';
import { localize, type MessageKey, t } from '../i18n';
import { Markdown } from '../markdown/markdown';
import { SaveRun } from '../routines/save-run';
import { FileList } from './files';
import { Latest } from './latest';
import { describePlace, describeStep, describeWriteProblems } from './wording';

const SHOWN_CHANGES = 8;
const COPIED_MS = 2000;

export const LIMITS: Record<LimitKind, MessageKey> = {
  steps: 'limitSteps',
  time: 'limitTime',
  tokens: 'limitTokens',
  money: 'limitMoney',
  'daily-money': 'limitDailyMoney',
  stuck: 'limitStuck',
  failures: 'limitFailures',
};

export function describeEnding(ending: Ending): string {
  if (ending.reason === 'finished') return t(`outcome_${ending.outcome}`);
  return ending.reason === 'limit' ? t(LIMITS[ending.limit]) : t(`ending_${ending.reason}`);
}

export const answerOf = (ending: Ending): string =>
  'answer' in ending ? localize(ending.localized ?? ending.answer) : '';

/** What went through, and apart from that what may have. */
export function changesIn(steps: TimelineStep[]): { title: string; steps: TimelineStep[] }[] {
  return [
    { title: t('whatChanged'), steps: steps.filter((step) => changeMadeBy(step) === 'made') },
    { title: t('whatMayHaveChanged'), steps: steps.filter((step) => changeMadeBy(step) === 'unknown') },
  ].filter((changes) => changes.steps.length > 0);
}

function isWithoutModel(run: JournalEvent[]): boolean {
  const types = new Set(run.map(({ type }) => type));
  return types.has('routine_started') && !types.has('agent_started') && !types.has('model_used');
}

export function RunEnding({ end, isLatest }: { end: RunEnd; isLatest: boolean }) {
  const { event, events, steps } = end;
  const { ending } = event;
  const answer = answerOf(ending);
  const usage = totalUsage(events);
  const hasUsage = usage.input + usage.output > 0;
  const isDone = ending.reason === 'replied' || (ending.reason === 'finished' && ending.outcome === 'done');
  const facts = joinFacts(
    isDone && describeEnding(ending),
    formatDuration(workingMs(events, event.at)),
    isWithoutModel(events) && t('routineNoModel'),
    hasUsage && formatTokens(usage),
    hasUsage && formatTotalCost(events),
  );
  return (
    <section class="ending" data-reason={ending.reason}>
      {!isDone && <Shortfall ending={ending} isLatest={isLatest && !isBatch(end)} />}
      {'answer' in ending && <Markdown text={answer} />}
      <FileList files={steps.flatMap(({ result }) => result?.files ?? [])} />
      {isBatch(end) && <BatchEnding end={end} />}
      {changesIn(steps).map((changes) => (
        <Changes key={changes.title} {...changes} />
      ))}
      <footer>
        <span class="hint">{facts}</span>
        {'answer' in ending && <CopyButton text={answer} />}
      </footer>
      {isLatest && <SaveRun end={end} />}
    </section>
  );
}

/** Why a run ended short of its task and, while that is still news, what the user can do about it. */
function Shortfall({ ending, isLatest }: { ending: Ending; isLatest: boolean }) {
  const tone = ending.reason === 'failed' ? 'error' : 'warning';
  return (
    <Notice tone={ending.reason === 'stopped' ? 'info' : tone}>
      <strong>{describeEnding(ending)}</strong>
      {'message' in ending && <p class="verbatim">{localize(ending.localized ?? ending.message)}</p>}
      {isLatest && !('answer' in ending) && (
        <p class="hint">
          {t('endingNext')}{' '}
          {'message' in ending && (
            <button type="button" class="link" onClick={() => browser.runtime.openOptionsPage()}>
              {t('openSettings')}
            </button>
          )}
        </p>
      )}
    </Notice>
  );
}

function Changes({ title, steps }: { title: string; steps: TimelineStep[] }) {
  return (
    <div class="changes">
      <h2>{title}</h2>
      <Latest class="change-list" items={steps} count={SHOWN_CHANGES}>
        {(step) => (
          <li key={step.key}>
            {describeStep(step)}
            <p class="hint">{joinFacts(describePlace(step), ...describeWriteProblems(step))}</p>
          </li>
        )}
      </Latest>
    </div>
  );
}

function CopyButton({ text }: { text: string }) {
  const [isCopied, setCopied] = useState(false);
  const { run, error } = useAction();

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  }

  return (
    <>
      <IconButton icon={isCopied ? Check : Copy} label={t(isCopied ? 'copied' : 'copy')} onClick={() => run(copy)} />
      <Notice tone="error">{error}</Notice>
    </>
  );
}
