import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Routine, RoutineStep } from '../../../utils/protocol/routines';
import { freeVariableName } from '../../../utils/routines/names';
import { variablesOf } from '../../../utils/routines/steps';
import { Button, IconButton } from '../../controls/button';
import { t } from '../../i18n';
import { isSamePath, listsIn, moved, type Path, spliced } from '../edit';
import { sentenceFor, titleOfBranch } from '../outline';
import { useEditing } from './context';
import { NO_PLACE } from './fields';
import { StepForm } from './step-form';
import { TryStep } from './try-step';

const NEW_STEPS = {
  click: () => ({ type: 'click', target: NO_PLACE }),
  fill: () => ({ type: 'fill', fields: [{ target: { role: 'textbox', name: '' }, value: '' }] }),
  press: () => ({ type: 'press', keys: 'Enter' }),
  navigate: ({ url }) => ({ type: 'navigate', to: url }),
  wait: () => ({ type: 'wait', seconds: 2 }),
  if: () => ({ type: 'if', condition: { text: '' }, steps: [] }),
  repeat: () => ({ type: 'repeat', max: 2, steps: [] }),
  read: (routine) => ({ type: 'read', label: '', saveAs: freeVariableName('value', variablesOf(routine)) }),
  collect: () => ({ type: 'collect', name: 'table.csv', target: { role: 'table' } }),
  answer: () => ({ type: 'answer', text: '' }),
  hand_over: () => ({ type: 'hand_over', need: '' }),
} satisfies Record<string, (routine: Routine) => RoutineStep>;
type NewStep = keyof typeof NEW_STEPS;

export function StepList({ steps, path }: { steps: RoutineStep[]; path: Path }) {
  const { open } = useEditing();
  return (
    <div>
      <ol class="outline editable">
        {steps.map((step, index) => (
          <Step step={step} path={[...path, index]} />
        ))}
      </ol>
      {(path.length === 0 || steps.length === 0) && !(open && steps.length > 0) && (
        <AddStep at={[...path, steps.length]} />
      )}
    </div>
  );
}

function Step({ step, path }: { step: RoutineStep; path: Path }) {
  const { routine, change, remove, open, setOpen, focus } = useEditing();
  const isOpen = isSamePath(open, path);
  const splice = (...added: RoutineStep[]) =>
    change((now) => ({ ...now, steps: spliced(now.steps, path, 1, ...added) }));
  const next = path.with(-1, Number(path.at(-1)) + 1);

  function mover(by: -1 | 1) {
    const outcome = moved(routine.steps, path, by);
    function move(): void {
      if (!outcome) return;
      change((now) => ({ ...now, steps: outcome.steps }));
      setOpen(outcome.path);
      focus(`[data-move="${by}"]`);
    }
    return { 'data-move': by, 'aria-disabled': !outcome, onClick: move };
  }

  function drop(): void {
    // What was inside a condition or a repeat stays, since it may be most of the routine.
    const inner = step.type === 'if' || step.type === 'repeat' ? step.steps : [];
    remove({ ...routine, steps: spliced(routine.steps, path, 1, ...inner) });
    setOpen(undefined);
    focus(`[data-path="${CSS.escape(String(path))}"], .add-step select`);
  }

  return (
    <li>
      <button
        type="button"
        class="sentence verbatim"
        data-path={String(path)}
        aria-expanded={isOpen}
        onClick={() => setOpen(isOpen ? undefined : path)}
      >
        {sentenceFor(step)}
      </button>
      {isOpen && (
        <div class="stack step-editor">
          <div class="row">
            <IconButton icon={ArrowUp} label={t('editorMoveUp')} {...mover(-1)} />
            <IconButton icon={ArrowDown} label={t('editorMoveDown')} {...mover(1)} />
            <IconButton icon={Trash2} label={t('editorRemove')} onClick={drop} />
            <TryStep step={step} />
          </div>
          <div class="stack step-form">
            <StepForm step={step} onChange={splice} />
          </div>
          <AddStep at={next} isAfter />
        </div>
      )}
      {listsIn(step).map((list) => (
        <>
          {list.title && <p class="hint">{titleOfBranch(step, list.title)}</p>}
          <StepList steps={list.steps} path={[...path, ...list.path]} />
        </>
      ))}
    </li>
  );
}

function AddStep({ at, isAfter }: { at: Path; isAfter?: boolean }) {
  const { change, setOpen, focus } = useEditing();
  const [kind, setKind] = useState<NewStep>('click');

  function add(): void {
    change((now) => ({ ...now, steps: spliced(now.steps, at, 0, NEW_STEPS[kind](now)) }));
    setOpen(at);
    focus('.step-editor > .step-form :is(input, select, textarea, button:enabled)');
  }

  return (
    <div class="add-step">
      <select
        aria-label={t('editorNewStep')}
        value={kind}
        onChange={(event) => setKind(event.currentTarget.value as NewStep)}
      >
        {Object.keys(NEW_STEPS).map((type) => (
          <option value={type}>{t(`add_${type as NewStep}`)}</option>
        ))}
      </select>
      <Button icon={Plus} onClick={add}>
        {t(isAfter ? 'editorAddAfter' : 'editorAdd')}
      </Button>
    </div>
  );
}
