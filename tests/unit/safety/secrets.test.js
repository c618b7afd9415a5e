import { expect, test } from 'vitest';
import { secretKindOf } from '../../../utils/safety/secrets/recognise';

test.each([
  [{ type: 'password' }, 'password'],
  [{ type: 'text', label: 'userPassword' }, 'password'],
  [{ type: 'text', label: 'password2' }, 'password'],
  [{ type: 'text', label: 'Пароль' }, 'password'],
  [{ type: 'text', autocomplete: 'section-a one-time-code' }, 'code'],
  [{ type: 'tel', label: '短信验证码' }, 'code'],
  [{ type: 'text', label: 'cc_number' }, 'card'],
  [{ type: 'password', label: 'CVC' }, 'card'],
  [{ type: 'checkbox', label: 'Show password' }, undefined],
  [{ type: 'text', label: 'Passenger shipping' }, undefined],
  [{ type: 'text', label: 'Boarding pass' }, undefined],
  [{ type: 'text', label: 'Gift card message' }, undefined],
  [{ type: 'text', label: 'Gift card number' }, 'card'],
  [{ type: 'text', label: 'cardNumber Library card number' }, undefined],
  [{ type: 'text', label: 'Library card PIN' }, 'password'],
  [{ type: 'text', label: 'PIN code', autocomplete: 'postal-code' }, undefined],
  [{ type: 'text', label: 'zip PIN code' }, undefined],
  [{ type: 'text', label: 'PIN code' }, 'password'],
  [{ type: 'password', label: 'Boarding pass' }, 'password'],
])('a field with %j holds %s', (clues, kind) => expect(secretKindOf(clues)).toBe(kind));
