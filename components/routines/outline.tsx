// A routine's steps in plain words.
import { isMessageKey } from '../../utils/i18n/messages';
import { branchesOf, type Condition, type List, type Place, type RoutineStep } from '../../utils/protocol/routines';
import { type MessageKey, t } from '../i18n';
import { describeCall, quote, surroundingsOf } from '../timeline/wording';
import './routines.css';

const CLICKS: Record<string, MessageKey> = {
  double: 'outlineDoubleClick',
  triple: 'outlineTripleClick',
  right: 'outlineRightClick',
  hover: 'movePoint',
};

export function nameOfRole(role: string): string {
  const key = `role_${role}`;
  return isMessageKey(key) ? t(key) : role;
}

function place({ role, name, within }: List): string {
  const control = name ? quote(name) : nameOfRole(role);
  const beside = surroundingsOf({ name: name ?? '', surroundings: within ?? '' });
  return beside ? t('outlineWithin', control, quote(beside)) : control;
}

function condition(test: Condition): string {
  if ('input' in test) return t(test.not ? 'outlineIsNot' : 'outlineIs', test.input, quote(test.equals));
  return t(test.not ? 'outlineAbsent' : 'outlinePresent', 'text' in test ? quote(test.text) : place(test.target));
}

function setting({ target, value }: { target: Place; value: string }): string {
  const isTick = ['checkbox', 'switch', 'radio'].includes(target.role) && ['true', 'false'].includes(value);
  if (isTick) return t(value === 'true' ? 'outlineTick' : 'outlineUntick', place(target));
  return value ? t('moveEdit', place(target), quote(value)) : t('moveClear', place(target));
}

function reading({ target, label = '', column }: Extract<RoutineStep, { type: 'read' }>): string {
  if (target) return place(target);
  return column ? t('outlineCell', quote(label), quote(column)) : t('outlineBeside', quote(label));
}

/** With what it expects, on a line of its own. */
export function sentenceFor(step: RoutineStep): string {
  const expected = 'expect' in step && step.expect?.text;
  return expected ? `${describe(step)}\n${t('outlineExpect', quote(expected))}` : describe(step);
}

export const titleOfBranch = ({ type }: RoutineStep, name: string): string =>
  type === 'if' ? t('outlineOtherwise') : name;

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
      const fields = step.fields.map(setting);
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
    case 'wait':
      return step.text ? t('stepWaitFor', quote(step.text)) : t('outlineWait', step.seconds ?? 1);
    case 'hand_over':
      return t('outlineHandOver', quote(step.need));
    case 'read':
      return t('outlineRead', reading(step), step.saveAs);
    case 'collect':
      return t(
        'outlineCollect',
        place({ ...step.target, name: step.target.name ?? step.target.near }),
        quote(step.name),
      );
    case 'answer':
      return t('outlineAnswer', quote(step.text));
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
          <p class="verbatim">{sentenceFor(step)}</p>
          {branchesOf(step).map(([title, inner]) => (
            <>
              {title && <p class="hint">{titleOfBranch(step, title)}</p>}
              <Outline steps={inner} />
            </>
          ))}
        </li>
      ))}
    </ol>
  );
}
