// A routine's steps in words, for a failure's message and for the model that repairs one.
import { isMessageKey, joined, msg, sentences } from '../i18n/messages';
import type { FixedStep, Place } from '../protocol/routines';
import type { UserText } from '../protocol/user-text';

export function describePlace({ role, name, within }: Place): UserText {
  const key = `role_${role}`;
  const control = sentences(isMessageKey(key) ? msg(key) : role, JSON.stringify(name));
  return within ? msg('placeInRow', control, JSON.stringify(within)) : control;
}

export function describeStep(step: FixedStep): UserText {
  switch (step.type) {
    case 'click':
      return msg(`doClick_${step.how ?? 'single'}`, describePlace(step.target));
    case 'fill': {
      const fields = step.fields.map(({ target, value }) =>
        msg('doField', describePlace(target), JSON.stringify(value)),
      );
      return msg(step.submit ? 'doFillAndSubmit' : 'doFill', joined(fields));
    }
    case 'press':
      return step.target ? msg('doPressOn', step.keys, describePlace(step.target)) : msg('doPress', step.keys);
    case 'drag':
      return msg('doDrag', describePlace(step.from), describePlace(step.to));
    case 'navigate':
      return msg('doNavigate', step.to);
    default:
      return msg(`do_${step.type}`);
  }
}
