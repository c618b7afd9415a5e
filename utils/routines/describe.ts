// A routine's steps in words, for a failure's message and for the model that repairs one.
import { isMessageKey, joined, msg, sentences } from '../i18n/messages';
import type { FixedStep, Place } from '../protocol/routines';
import type { UserText } from '../protocol/user-text';

export function describePlace({ role, name, within }: Place): UserText {
  const key = `role_${role}`;
  const control = sentences(isMessageKey(key) ? msg(key) : role, JSON.stringify(name));
  return within ? msg('placeInRow', control, JSON.stringify(within)) : control;
}

const keysOf = ({ keys, times = 1 }: { keys: string; times?: number }): string =>
  times > 1 ? `${keys} × ${times}` : keys;

export function describeStep(step: FixedStep): UserText {
  switch (step.type) {
    case 'click': {
      const click = msg(`doClick_${step.how ?? 'single'}`, describePlace(step.target));
      return step.hold ? msg('doHolding', click, step.hold) : click;
    }
    case 'type':
    case 'select_text': {
      const deed = msg(step.type === 'type' ? 'doType' : 'doSelectText', JSON.stringify(step.text));
      return step.target ? msg('doIn', deed, describePlace(step.target)) : deed;
    }
    case 'fill': {
      const fields = step.fields.map(({ target, value }) =>
        msg('doField', describePlace(target), JSON.stringify(value)),
      );
      return msg(step.submit ? 'doFillAndSubmit' : 'doFill', joined(fields));
    }
    case 'press':
      return step.target ? msg('doPressOn', keysOf(step), describePlace(step.target)) : msg('doPress', keysOf(step));
    case 'drag':
      return step.to
        ? msg('doDrag', describePlace(step.from), describePlace(step.to))
        : msg('doDragBy', describePlace(step.from), step.dx ?? 0, step.dy ?? 0);
    case 'navigate':
      return msg('doNavigate', step.to);
    default:
      return msg(`do_${step.type}`);
  }
}
