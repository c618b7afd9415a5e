import { Globe, Hand, LoaderCircle } from 'lucide-preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { batchProgress } from '../../utils/journal/batches';
import { sinceContinued } from '../../utils/journal/limits';
import { clientOf, currentRun, lastOf } from '../../utils/journal/runs';
import { stepCount, totalUsage, workingMs } from '../../utils/journal/usage';
import { hostOf } from '../../utils/lib/addresses';
import type { JournalEvent } from '../../utils/protocol/events';
import type { Limits } from '../../utils/protocol/settings';
import type { Live } from '../../utils/protocol/updates';
import { type OwnWindow, showTab } from '../client/window';
import { Disclosure } from '../controls/disclosure';
import { Notice } from '../controls/notice';
import { formatCount, formatDollars, formatDuration, formatTotalCost, joinFacts } from '../format';
import { localize, type MessageKey, t } from '../i18n';
import './status.css';

const LONG_WAIT_MS = 4000;

function useNow(): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}

/** What the active run is doing, where, and how much of its limits it has used. */
export function RunStatus({ own }: { own: OwnWindow }) {
  const now = useNow();
  const { events, live, cards, isPausing } = own.conversation;
  const run = useMemo(() => currentRun(events.value), [events.value]);
  const batch = useMemo(() => batchProgress(run), [run]);
  const limits = lastOf(run, 'run_started')?.limits;
  if (!limits) return null;
  const activity = lastOf(run, 'routine_started') ? 'chosenByRoutine' : 'statusWorking';
  const isWaiting = cards.value.length > 0 && !isPausing.value;
  const tab = own.conversationTab.value;
  const usage = totalUsage(run);
  const facts = joinFacts(
    live.value.collected !== undefined && t('rowsCollected', formatCount(live.value.collected)),
    t('statusSteps', stepCount(sinceContinued(run, 'steps')), limits.steps),
    formatDuration(workingMs(run, now), 0),
    usage.dollars !== undefined && formatTotalCost(run),
  );
  const summary = (
    <>
      {isWaiting ? <Hand /> : <LoaderCircle />}
      <span class="status-name">{isWaiting ? t('statusWaiting') : (clientOf(run)?.name ?? t(activity))}</span>
      <span class="clipped hint">{facts}</span>
    </>
  );
  return (
    <div class="status">
      <Delay live={live.value} now={now} />
      {!isWaiting && <LongWait run={run} live={live.value} now={now} />}
      {batch && (
        <div class="meters batch">
          <Meter label="meterRows" used={batch.done} limit={batch.rows} format={String} />
        </div>
      )}
      <Disclosure summary={summary}>
        <Meters run={run} limits={limits} now={now} />
      </Disclosure>
      {tab && (
        <button type="button" class="disclosure hint" title={t('showTab')} onClick={() => showTab(tab)}>
          <Globe />
          <span class="clipped">{joinFacts(...new Set([tab.title, hostOf(tab.url)]))}</span>
        </button>
      )}
    </div>
  );
}

function Delay({ live: { retry, download }, now }: { live: Live; now: number }) {
  if (retry) {
    const seconds = Math.ceil((retry.at - now) / 1000);
    return (
      <Notice tone="warning">
        <p>{localize(retry.cause)}</p>
        <strong aria-live="off">{seconds > 0 ? t('retryIn', seconds) : t('retrying')}</strong>
      </Notice>
    );
  }
  if (download === undefined) return null;
  return (
    <Notice tone="info">
      <label aria-live="off">
        {t('downloading', Math.round(download * 100))}
        <progress value={download} />
      </label>
    </Notice>
  );
}

/** Names what a run is waiting for, once that has taken long enough to wonder. */
function LongWait({ run, live, now }: { run: JournalEvent[]; live: Live; now: number }) {
  const latest = run.at(-1);
  const ms = now - (latest?.at ?? now);
  if (ms < LONG_WAIT_MS || live.retry || live.download !== undefined || live.collected !== undefined) return null;
  const time = formatDuration(ms, 0);
  const ofModel = live.asking !== undefined && t(live.draft ? 'waitForRest' : 'waitForModel', live.asking, time);
  const text = ofModel || (latest?.type === 'call_dispatched' && t('waitForStep', time));
  return text ? <p class="hint long-wait">{text}</p> : null;
}

function Meters({ run, limits, now }: { run: JournalEvent[]; limits: Limits; now: number }) {
  const steps = stepCount(sinceContinued(run, 'steps'));
  const minutes = workingMs(sinceContinued(run, 'time'), now) / 60_000;
  const { input, output } = totalUsage(sinceContinued(run, 'tokens'));
  const { dollars } = totalUsage(sinceContinued(run, 'money'));
  return (
    <div class="meters">
      <Meter label="meterSteps" used={steps} limit={limits.steps} format={formatCount} />
      <Meter label="meterMinutes" used={Math.floor(minutes)} limit={limits.minutes} format={formatCount} />
      <Meter label="meterTokens" used={input + output} limit={limits.tokens} format={formatCount} />
      <Meter label="meterCost" used={dollars} limit={limits.dollars} format={formatDollars} />
    </div>
  );
}

interface MeterProps {
  label: MessageKey;
  used: number | undefined;
  limit: number;
  format(value: number): string;
}

function Meter({ label, used, limit, format }: MeterProps) {
  return (
    <label class="hint">
      <span>{t(label)}</span>
      <progress value={used ?? 0} max={limit} />
      <span>{used === undefined ? t('unknown') : `${format(used)} / ${format(limit)}`}</span>
    </label>
  );
}
