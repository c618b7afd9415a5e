import { callRecords } from '../../utils/journal/call-records';
import { changeMadeBy } from '../../utils/journal/outcomes';
import { lastOf } from '../../utils/journal/runs';
import { stepCount, totalUsage, workingMs } from '../../utils/journal/usage';
import type { LimitKind } from '../../utils/protocol/cards';
import type { JournalEvent } from '../../utils/protocol/events';
import type { Limits } from '../../utils/protocol/settings';
import { formatCount, formatDollars, formatDuration, formatSteps, formatTotalCost, joinFacts } from '../format';
import { t } from '../i18n';

const QUESTIONS: Record<LimitKind, (limits: Limits) => string> = {
  steps: ({ steps }) => t('limitAskSteps', steps),
  time: ({ minutes }) => t('limitAskTime', minutes),
  tokens: ({ tokens }) => t('limitAskTokens', formatCount(tokens)),
  money: ({ dollars }) => t('limitAskMoney', formatDollars(dollars)),
  'daily-money': ({ dailyDollars }) => t('limitAskDailyMoney', formatDollars(dailyDollars)),
  stuck: () => t('limitAskStuck'),
  failures: () => t('limitAskFailures'),
};

/** What Continue would allow, and what the run has come to so far. */
export function LimitQuestion({ limit, run }: { limit: LimitKind; run: JournalEvent[] }) {
  const limits = lastOf(run, 'run_started')?.limits;
  if (!limits) return null;
  const changes = callRecords(run).filter(changeMadeBy).length;
  const soFar = joinFacts(
    formatSteps(stepCount(run)),
    formatDuration(workingMs(run, Date.now()), 0),
    totalUsage(run).dollars !== undefined && formatTotalCost(run),
    changes === 0 ? t('limitNoChanges') : t('limitChanges', changes),
  );
  return (
    <>
      <p>{QUESTIONS[limit](limits)}</p>
      <p class="hint">{t('limitSoFar', soFar)}</p>
    </>
  );
}
