import browser from 'webextension-polyfill';
import type { RunEnd } from '../../utils/journal/timeline';
import { totalUsage, workingMs } from '../../utils/journal/usage';
import type { LimitKind } from '../../utils/protocol/cards';
import type { Ending, JournalEvent } from '../../utils/protocol/events';
import { BatchEnding, isBatch } from '../batches/ending';
import { CopyButton } from '../controls/copy-button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { formatDuration, formatTokens, formatTotalCost, joinFacts } from '../format';
import { localize, type MessageKey, t } from '../i18n';
import { Markdown } from '../markdown/markdown';
import { SaveRun } from '../routines/save-run';
import { Changes } from './changes';
import { FileList } from './files';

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

function isWithoutModel(run: JournalEvent[]): boolean {
  const types = new Set(run.map(({ type }) => type));
  return types.has('routine_started') && !types.has('agent_started') && !types.has('model_used');
}

export function RunEnding({ end, isLatest }: { end: RunEnd; isLatest: boolean }) {
  const { event, events, steps } = end;
  const { ending } = event;
  const answer = answerOf(ending);
  const copying = useAction();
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
      <Changes end={end} />
      <footer>
        <span class="hint">{facts}</span>
        {'answer' in ending && <CopyButton label={t('copy')} text={() => answer} action={copying} />}
      </footer>
      <Notice tone="error">{copying.error}</Notice>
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
