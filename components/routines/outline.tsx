// A routine's steps in plain words.
import { branchesOf, type Condition, type List, type RoutineStep } from '../../utils/protocol/routines';
import { type MessageKey, t } from '../i18n';
import { quote, surroundingsOf } from '../timeline/wording';
import './routines.css';
import { describeCall } from '../timeline/wording';

const CLICKS: Record<string, MessageKey> = {
  double: 'outlineDoubleClick',
  triple: 'outlineTripleClick',
  right: 'outlineRightClick',
  hover: 'movePoint',
};

function place({ role, name, within }: List): string {
  const control = name ? quote(name) : role;
  const beside = surroundingsOf({ name: name ?? '', surroundings: within ?? '' });
  return beside ? t('outlineWithin', control, quote(beside)) : control;
}

function condition(test: Condition): string {
  if ('input' in test) return t(test.not ? 'outlineIsNot' : 'outlineIs', test.input, quote(test.equals));
  return t(test.not ? 'outlineAbsent' : 'outlinePresent', 'text' in test ? quote(test.text) : place(test.target));
}

function describe(step: RoutineStep): string {
  switch (step.type) {
    case 'click': {
      const click = t(CLICKS[step.how ?? ''] ?? 'moveActivate', place(step.target));
      return step.hold ? t('doHolding', click, step.hold) : click;
    }
    case 'type':
    case 'select_text': {
      const deed = t(step.type === 'type' ? 'outlineType' : 'stepSelectText', quote(step.text));
      return step.target ? t('doIn', deed, place(step.target)) : deed;
    }
    case 'fill': {
      const fields = step.fields.map(({ target, value }) => t('moveEdit', place(target), quote(value)));
      return [...fields, ...(step.submit ? [t('outlineSubmit')] : [])].join('\n');
    }
    case 'press': {
      const keys = step.times ? `${step.keys} × ${step.times}` : step.keys;
      return step.target ? t('moveKey', place(step.target), keys) : t('outlinePress', keys);
    }
    case 'drag':
      return step.to
        ? t('moveDrop', place(step.to), place(step.from))
        : t('outlineDragBy', place(step.from), step.dx ?? 0, step.dy ?? 0);
    case 'if':
      return t('outlineIf', condition(step.condition));
    case 'repeat':
      return step.until ? t('outlineUntil', condition(step.until), step.max) : t('outlineRepeat', step.max);
    case 'each_row':
      return t('outlineEachRow', place(step.list));
    case 'each_csv_row':
      return t('outlineEachCsvRow');
    case 'route':
      return t('stepChoose', quote(step.question));
    case 'agent':
      return t('stepAgent', quote(step.goal));
    default:
      return describeCall({ name: step.type, arguments: JSON.stringify(step) });
  }
}

export function Outline({ steps }: { steps: RoutineStep[] }) {
  return (
    <ol class="outline">
      {steps.map((step) => (
        <li>
          <p class="verbatim">{describe(step)}</p>
          {branchesOf(step).map(([title, inner]) => (
            <>
              {title && <p class="hint">{step.type === 'if' ? t('outlineOtherwise') : title}</p>}
              <Outline steps={inner} />
            </>
          ))}
        </li>
      ))}
    </ol>
  );
}
