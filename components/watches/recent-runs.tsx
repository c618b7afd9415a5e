import { openPanel } from '../../utils/lib/side-panel';
import type { RecentRun } from '../../utils/protocol/routines';
import { sendCommand } from '../client/commands';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { formatMoment } from '../format';
import { localize, t } from '../i18n';
import './watches.css';

export function RecentRuns({ runs, windowId }: { runs: RecentRun[]; windowId: number }) {
  const { run, error } = useAction();
  if (runs.length === 0) return null;
  const show = (conversation: string) =>
    run(() => Promise.all([openPanel(windowId), sendCommand('showConversation', { windowId, conversation })]));
  return (
    <div>
      <h3>{t('routineRecentRuns')}</h3>
      <ul class="recent-runs">
        {runs.map(({ at, conversation, outcome, message }) => (
          <li key={at} data-outcome={outcome}>
            {conversation ? (
              <button
                type="button"
                class="link"
                aria-label={t('routineShowLast', formatMoment(at))}
                onClick={() => show(conversation)}
              >
                {formatMoment(at)}
              </button>
            ) : (
              <span>{formatMoment(at)}</span>
            )}
            <strong>{t(`recentRun_${outcome ?? 'running'}`)}</strong>
            {message && <p class="hint">{localize(message)}</p>}
          </li>
        ))}
      </ul>
      <Notice tone="error">{error}</Notice>
    </div>
  );
}
