import { Play } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { lastOf } from '../../../utils/journal/runs';
import { ignore } from '../../../utils/lib/waiting';
import type { Ending } from '../../../utils/protocol/events';
import type { Routine, RoutineStep } from '../../../utils/protocol/routines';
import { everyStep, variablesIn, variablesOf } from '../../../utils/routines/steps';
import { sendCommand } from '../../client/commands';
import { type Conversation, followConversation } from '../../client/conversation';
import { useWindowId } from '../../client/window';
import { Button } from '../../controls/button';
import { Notice } from '../../controls/notice';
import { useAction } from '../../controls/use-action';
import { localize, t } from '../../i18n';
import { useEditing } from './context';

/** A routine of one step. What an earlier step would have read is shown by its name. */
function alone(routine: Routine, step: RoutineStep): Routine {
  const used = [...everyStep([step])].flatMap(([, each]) => variablesIn(each));
  const inputs = variablesOf(routine)
    .filter((name) => used.includes(name))
    .map((name) => routine.inputs.find((input) => input.name === name) ?? { name, default: `(${name})` });
  return { ...routine, name: 'try-step', inputs, steps: [step] };
}

/** Runs a step on the page as it is now, through the same approvals as any run. */
export function TryStep({ step }: { step: RoutineStep }) {
  const { routine, revealPanel } = useEditing();
  const [tried, setTried] = useState<Conversation>();
  const { run, pending, error } = useAction();
  const windowId = useWindowId();
  const ending = tried && lastOf(tried.events.value, 'run_ended')?.ending;
  const isBusy = pending || (tried !== undefined && !ending);

  async function start(id: number): Promise<void> {
    setTried(undefined);
    revealPanel?.(id).catch(ignore);
    const json = JSON.stringify(alone(routine, step));
    setTried(followConversation(await sendCommand('trySteps', { windowId: id, json })));
  }

  return (
    <>
      <Button
        icon={Play}
        aria-disabled={isBusy}
        onClick={() => windowId === undefined || isBusy || run(() => start(windowId))}
      >
        {t('editorTry')}
      </Button>
      <Notice tone="error">{error}</Notice>
      {ending && <Outcome ending={ending} tells={step.type === 'read' || step.type === 'answer'} />}
    </>
  );
}

function Outcome({ ending, tells }: { ending: Ending; tells: boolean }) {
  if ('message' in ending) return <Notice tone="error">{localize(ending.localized ?? ending.message)}</Notice>;
  if (!('answer' in ending)) return null;
  return <Notice tone="success">{tells ? ending.answer : t('editorTried')}</Notice>;
}
