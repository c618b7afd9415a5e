import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { revealSecrets } from '../../../utils/actions/secrets';
import { entrySchema } from '../../../utils/protocol/events';
import { maskFields, secretMask } from '../../../utils/safety/secrets/mask';
import { press, World } from '../agent/world.js';
import stored from '../store/version-1.json';

const maskOf = (value, name = 'x') => secretMask([{ name, value }]);

test.each([
  ['p@ss "word', 'p@ss "word and p@ss \\"word', '{{x}} and {{x}}'],
  ['p@ss "word', '/?p=p%40ss+%22word', '/?p={{x}}'],
  ['hunter2-secret', 'myhunter2-secret!', 'my{{x}}!'],
  ['4821', 'PIN: 4821. pin=4821&a "4821" 密码是4821', 'PIN: {{x}}. pin={{x}}&a "{{x}}" 密码是{{x}}'],
  ['4821', '948213, 4821.50, 1,4821, INV-4821, A4821, 2024-4821-7, /orders/4821', undefined],
  ['k9-Zq7-Lm2-Xv8-Tt4', '…7-Lm2-Xv8-Tt4 DEBUG=1 KEY=k9-Zq7-Lm2-X…', '…•••• DEBUG=1 KEY=••••…'],
  ['k9-Zq7-Lm2-Xv8-Tt4', 'a …Zq7-Lm2-Xv8… b', 'a …••••… b'],
  ['k9-Zq7-Lm2-Xv8-Tt4', 'Model k9-Z… and k9-Zq7-Lm2-X too', undefined],
  ['https://hooks.example.com/T01/k9Zq7Lm2Xv8', 'See https://hooks.example.com/…', undefined],
  ['ann.lee@example.com', '…b@example.com', undefined],
  ['admin', 'Signed in as admin.', 'Signed in as {{x}}.'],
  ['admin', '/admin/orders wp-admin administrator admin@example.com', undefined],
])('the secret %s in %s', (value, text, expected = text) => expect(maskOf(value)(text)).toBe(expected));

test('a placeholder is left whole, though its name is a secret', () => {
  expect(maskOf('admin', 'admin')('{{admin}} admin')).toBe('{{admin}} {{admin}}');
});

test("a call's arguments stay JSON", () => {
  const calls = [{ id: '4821', name: 'fill', arguments: '{"4821":4821,"b":"a\\n4821"}' }];
  const reply = { type: 'reply', chosenBy: 'model', text: '', calls, ms: 4821, seen: 0 };
  expect(maskFields(entrySchema, reply, maskOf('4821')).calls).toEqual([
    { ...calls[0], arguments: '{"4821":"{{x}}","b":"a\\n{{x}}"}' },
  ]);
});

test('whichever word of an event is a secret, the masked event is valid and keeps its ids', () => {
  const dialog = { kind: 'dialog', url: 'https://page.example/', dialog: 'confirm', text: 'confirm' };
  const routine = {
    version: 1,
    name: 'admin',
    url: 'https://admin.example/',
    inputs: [],
    steps: [{ type: 'tabs', action: 'open' }],
  };
  const entries = [
    ...stored.entries,
    { type: 'call_decided', call: 'call', intent: dialog, risk: 'destructive', verdict: 'approved' },
    { type: 'routine_started', routine, inputs: { user: 'admin' } },
  ].map((event) => entrySchema.parse(event));
  const words = [...new Set(JSON.stringify(entries).match(/[\w-]{4,}/g))];
  const idsOf = ({ type, call, id, calls = [] }) => [type, call, id, calls.map(({ id, name }) => [id, name])];
  fc.assert(
    fc.property(fc.shuffledSubarray(words), (secrets) => {
      const mask = secretMask(secrets.map((value) => ({ name: 'a-rather-long-name-for-a-secret', value })));
      for (const entry of entries)
        expect(idsOf(entrySchema.parse(maskFields(entrySchema, entry, mask)))).toEqual(idsOf(entry));
    }),
    { seed: 1, numRuns: 30 },
  );
});

describe('a call that holds a secret', () => {
  const secrets = [{ site: 'shop.example', name: 'user', value: 'admin' }];

  test('runs as it was proposed, and is stored and shown masked', async () => {
    const world = new World({ replies: [press('admin')], secrets });
    await world.run();
    expect(world.effects).toMatchObject([{ name: 'admin' }]);
    expect(JSON.stringify([world.disk, world.prompts])).not.toContain('admin');
  });

  test('never runs masked, wherever the background dies', async () => {
    const pressed = new Set();
    for (let moment = 2; moment < 14; moment++) {
      const world = new World({ replies: [press('admin')], secrets, crashes: [moment] });
      await world.run();
      pressed.add(world.effects.map(({ name }) => name).join());
    }
    expect([...pressed].sort()).toEqual(['', 'admin']);
  });
});

describe('a placeholder', () => {
  const secrets = [{ site: 'example.com', name: 'login', value: 'p@ss' }];
  const reveal = (value, field, url = 'https://id.example.com/') => revealSecrets(value, { url, field }, secrets);

  test('is revealed on its own site alone', () => {
    expect(reveal('{{login}} {{toc}}')).toBe('p@ss {{toc}}');
    expect(() => reveal('{{login}}', undefined, 'https://example.com.evil.test/')).toThrow(/another site/);
  });

  test.each([
    ['{{password}}', 'secret', 'password'],
    ['{{ user }}', undefined, 'user'],
    ['x{{mine}}', 'secret', 'mine'],
    ['The key is {{api_key}}.', 'multiline', 'api_key'],
  ])('%s in a %s field names no secret, and is refused', (value, field, name) => {
    expect(() => reveal(value, field)).toThrow(`No secret named "${name}"`);
  });

  test.each([
    ['{{stub}}', 'multiline'],
    ['Hello {{name}}', undefined],
  ])('%s in a %s field is text', (value, field) => expect(reveal(value, field)).toBe(value));
});
