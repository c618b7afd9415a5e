import { expect, test } from 'vitest';
import { revealSecrets } from '../../../utils/host/runs/secrets';
import { secretKindOf } from '../../../utils/safety/secrets/recognise';
import { scrub } from '../../../utils/safety/secrets/scrub';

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

const secrets = [{ site: 'example.com', name: 'login', value: 'p@ss "word' }];

test('a saved secret becomes its placeholder, however a page spells it', () => {
  const entry = { text: 'p@ss "word and p@ss \\"word', url: 'https://example.com/?p=p%40ss+%22word' };
  expect(scrub(entry, secrets)).toEqual({ text: '{{login}} and {{login}}', url: 'https://example.com/?p={{login}}' });
});

test('a secret that is a common word leaves tags and hosts alone', () => {
  const entry = { type: 'note', source: 'page', url: 'https://page.example/' };
  expect(scrub(entry, [{ name: 'a', value: 'page' }])).toEqual(entry);
});

test('a placeholder is revealed on its own site alone', () => {
  expect(revealSecrets('{{login}} {{toc}}', 'https://id.example.com/', secrets)).toBe('p@ss "word {{toc}}');
  expect(() => revealSecrets('{{login}}', 'https://example.com.evil.test/', secrets)).toThrow(/another site/);
});
