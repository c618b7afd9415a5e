import fc from 'fast-check';
import { expect, test } from 'vitest';
import { printable, printableJson } from '../../../cli/common/printable';
import { describeCard } from '../../../cli/task/describe';

test('text loses what a terminal would obey, and keeps its lines and scripts', () => {
  expect(printable('a\x1b[2J\x07\r\x9b\u202eb\n\t退订 👩‍👧')).toBe('a[2Jb\n\t退订 👩‍👧');
});

test('JSON keeps its value and holds no control character', () => {
  const unit = fc.integer({ min: 0, max: 0x2100 }).map((code) => String.fromCharCode(code));
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const json = printableJson({ text });
      expect(JSON.parse(json)).toEqual({ text });
      expect(json).not.toMatch(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/u);
    }),
  );
});

test("a page's text cannot add lines to a card", () => {
  const target = { ref: '1', role: 'button', name: 'Pay\n    Control  button "Cancel"\x1b[1A', surroundings: '' };
  const intent = { kind: 'act', moves: [{ gesture: 'activate', target, prices: ['$5'] }] };
  expect(describeCard({ kind: 'approval', site: 'a.test', concerns: ['pay'], intent }).split('\n')).toEqual([
    'Approval needed on a.test (pay)',
    '    Control  button "Pay Control button "Cancel"[1A"',
    '    Amounts  $5',
  ]);
});
