import { Undo2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { TimelineStep } from '../../utils/journal/steps';
import type { RunEnd } from '../../utils/journal/timeline';
import { reversalsOf, savedFormsOf } from '../../utils/journal/undo';
import { whereTheyDiffer } from '../../utils/lib/difference';
import { brief } from '../../utils/lib/text';
import type { Change } from '../../utils/protocol/intent';
import { ChangeLine } from '../cards/change-line';
import { sendCommand } from '../client/commands';
import { Button } from '../controls/button';
import { Confirm } from '../controls/confirm';
import { Notice } from '../controls/notice';
import { useAction } from '../controls/use-action';
import { t } from '../i18n';

const LONGEST_VALUE = 120;
const SHOWN_FIELDS = 20;

export function BriefChange({ label, row, from, to }: Change) {
  return <ChangeLine label={brief(label, LONGEST_VALUE)} row={row} {...whereTheyDiffer(from, to, LONGEST_VALUE)} />;
}

interface Props {
  end: RunEnd;
  changes: TimelineStep[];
  /** Each of the changes already says that it cannot be taken back. */
  isExplained: boolean;
}

/** Offers to put back the values that a run saved, and says what that leaves. */
export function Undo({ end: { event, steps }, changes, isExplained }: Props) {
  const [isAsking, setAsking] = useState(false);
  const { run, pending, error } = useAction();
  const forms = savedFormsOf(steps);
  if (forms.length === 0) return isExplained ? null : <p class="hint">{t('undoNothing')}</p>;

  const covered = new Set(forms.flatMap((form) => form.steps.map(({ record }) => record)));
  const left = changes.filter((step) => !covered.has(step));
  const edits = forms.flatMap(reversalsOf);
  const fields = (
    <>
      <ul>
        {edits.slice(0, SHOWN_FIELDS).map((edit) => (
          <li>
            <BriefChange {...edit} />
          </li>
        ))}
        {edits.length > SHOWN_FIELDS && <li>{t('factMore', edits.length - SHOWN_FIELDS)}</li>}
      </ul>
      {left.length > 0 && <p class="lasting">{t('undoLeaves', left.length)}</p>}
      <p class="hint">{t('undoHow')}</p>
    </>
  );
  const undo = () => run(() => sendCommand('undo', { conversation: event.conversation, seq: event.seq }));
  return (
    <>
      <Button icon={Undo2} disabled={pending} aria-expanded={isAsking} onClick={() => setAsking(!isAsking)}>
        {t('undo')}
      </Button>
      {isAsking && (
        <Confirm
          label={t('undoConfirm')}
          look="primary"
          details={fields}
          onConfirm={undo}
          onClose={() => setAsking(false)}
        >
          {t('undoAsk')}
        </Confirm>
      )}
      <Notice tone="error">{error}</Notice>
    </>
  );
}
