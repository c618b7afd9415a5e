import { ArrowRight, Download, Play } from 'lucide-preact';
import { detailsOf } from '../../utils/journal/outcomes';
import { lastOf } from '../../utils/journal/runs';
import type { RunEnd } from '../../utils/journal/timeline';
import { describeTally, remainingIn } from '../../utils/routines/batches/summary';
import { sendCommand } from '../client/commands';
import { offerDownload } from '../client/files';
import { useWindowId } from '../client/window';
import { Button } from '../controls/button';
import { Notice } from '../controls/notice';
import { useLoaded } from '../controls/use-action';
import { localize, t } from '../i18n';

export const isBatch = ({ events }: RunEnd): boolean => lastOf(events, 'routine_started')?.batch !== undefined;

/** However a batch ended: its result file, and the way on. */
export function BatchEnding({ end: { event, events, steps } }: { end: RunEnd }) {
  const { conversation } = event;
  // An answer may come after the ending, and change a row.
  const [results, { run, pending, error }] = useLoaded(
    () => sendCommand('batchResults', { conversation }),
    [conversation, events.length],
  );
  const windowId = useWindowId();
  if (!results) return <Notice tone="error">{error}</Notice>;

  const { name, csv, tally } = results;
  const next = lastOf(events, 'batch_continued')?.next;
  const summary = localize(describeTally(tally));
  const [saved] = detailsOf(steps.findLast(({ result }) => result?.files)?.result?.details, 'tally');
  const isShownAlready = saved && localize(describeTally(saved.tally)) === summary;
  return (
    <div class="stack batch-ending">
      {!isShownAlready && <p>{summary}</p>}
      {Boolean(tally.unknown) && <p class="hint">{t('batchCheckUnknown')}</p>}
      <div class="row">
        {!next && remainingIn(tally) > 0 && (
          <Button
            look="primary"
            icon={Play}
            disabled={pending}
            onClick={() => run(() => sendCommand('continueBatch', { conversation }))}
          >
            {t('batchRunRemaining')}
          </Button>
        )}
        {next && windowId !== undefined && (
          <Button
            icon={ArrowRight}
            onClick={() => run(() => sendCommand('showConversation', { windowId, conversation: next }))}
          >
            {t('batchShowNext')}
          </Button>
        )}
        {!isShownAlready && (
          <button type="button" class="chip" title={t('download')} onClick={() => offerDownload(name, new Blob([csv]))}>
            <Download />
            <span class="clipped">{name}</span>
          </button>
        )}
      </div>
      <Notice tone="error">{error}</Notice>
    </div>
  );
}
