import { useMemo } from 'preact/hooks';
import { CountedApprovals } from '../../utils/journal/counted-approvals';
import { currentRun } from '../../utils/journal/runs';
import { sendCommand } from '../client/commands';
import type { Conversation } from '../client/conversation';
import { Button } from '../controls/button';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';
import { describeIntent } from '../timeline/wording';

/** What Errand may still do without asking, with a way to take that back. */
export function OpenApprovals({ conversation: { id, events, running } }: { conversation: Conversation }) {
  const open = useMemo(() => CountedApprovals.of(currentRun(events.value)).open, [events.value]);
  const { run, error } = useAction();
  const conversation = id.value;
  if (!conversation || !running.value || open.length === 0) return null;
  return (
    <div class="open-approvals">
      {open.map(({ id: card, card: { intent }, left }) => (
        <p key={card}>
          <span>{t('approvalsLeft', left, describeIntent(intent))}</span>
          <Button look="quiet" onClick={() => run(() => sendCommand('revoke', { conversation, card }))}>
            {t('approvalsRevoke')}
          </Button>
        </p>
      ))}
      <Notice tone="error">{error}</Notice>
    </div>
  );
}
