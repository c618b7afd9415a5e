import { Crosshair, type LucideIcon } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Picked, PickKind } from '../../../utils/protocol/teaching';
import { sendCommand } from '../../client/commands';
import { useWindowId } from '../../client/window';
import { Button } from '../../controls/button';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { t } from '../../i18n';

interface Props<What extends PickKind> {
  what: What;
  label?: string;
  icon?: LucideIcon;
  onPick?(picked: Extract<Picked, { kind: What }>): void;
}

/** Has the user point at something on the page. Pressing it again gives up. */
export function PickButton<What extends PickKind>({ what, label = t('pick'), icon = Crosshair, onPick }: Props<What>) {
  const { run, pending, error } = useAction();
  const windowId = useWindowId();

  // The step may be changed while the user points, or closed.
  const latest = useRef({ onPick, pending });
  latest.current = { onPick, pending };
  useEffect(() => () => void (latest.current.pending && sendCommand('stopPicking', {})), []);

  async function pick(): Promise<void> {
    if (windowId === undefined) return;
    const { picked } = await sendCommand('pick', { windowId, what });
    if (picked?.kind === what) latest.current.onPick?.(picked as Extract<Picked, { kind: What }>);
  }

  return (
    <>
      <Button
        icon={icon}
        disabled={windowId === undefined}
        aria-pressed={pending}
        onClick={() => (pending ? sendCommand('stopPicking', {}) : run(pick))}
      >
        {label}
      </Button>
      <Notice tone="info">{pending && t(`pickBanner_${what as PickKind}`)}</Notice>
      <Notice tone="error">{error}</Notice>
    </>
  );
}
