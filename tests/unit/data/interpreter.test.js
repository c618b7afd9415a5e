import { expect, test } from 'vitest';
import { Interpreter } from '../../../utils/sandbox/interpreter';

const LIMITS = { ms: 10_000, megabytes: 32, characters: 100 };

async function start(code, limits) {
  const interpreter = new Interpreter();
  const step = async (input) => JSON.parse(await interpreter.step(input));
  const answer = (result) => step({ result: JSON.stringify(result) });
  return { first: await step({ code, tools: ['click'], limits: { ...LIMITS, ...limits } }), answer };
}

test('calls that are made together come one at a time, and a failure can be caught', async () => {
  const { first, answer } = await start(
    'return (await Promise.allSettled([click({ ref: "1" }), click({ ref: "2" })])).map((each) => each.value?.text ?? each.reason.message)',
  );
  expect(first).toEqual({ kind: 'call', name: 'click', arguments: '{"ref":"1"}' });
  expect(await answer({ status: 'ok', text: 'Done' })).toMatchObject({ arguments: '{"ref":"2"}' });
  expect(await answer({ status: 'failed', text: 'Gone' })).toEqual({
    kind: 'returned',
    output: '["Done","click failed: Gone"]',
  });
});

test.each([
  ['for (;;);', { ms: 50 }, /over 0.05 seconds/],
  ['for (;;) try { for (;;); } catch {}', { ms: 50 }, /over 0.05 seconds/],
  ['for (;;) await 0;', { ms: 50 }, /over 0.05 seconds/],
  ['const all = []; for (;;) all.push(new Uint8Array(1e6));', {}, /out of memory/],
  ['const deeper = () => 1 + deeper(); deeper();', {}, /stack/],
  ['await new Promise(() => {});', {}, /never comes/],
  ['const a = 1;\nnull.b;', {}, /TypeError.*line 2/],
  ['return (', {}, /SyntaxError/],
])('%s ends with an error', async (code, limits, error) => {
  expect((await start(code, limits)).first).toEqual({ kind: 'threw', output: expect.stringMatching(error) });
});

test('output is cut at its limit, and says so', async () => {
  expect((await start('console.log(1n, 0 / 0); return "x".repeat(1e6)')).first.output).toMatch(
    /^"1" "NaN"\nx{90}\n\(Cut/,
  );
});

test.each([
  ['async function main() { null.x; }\nmain();', 'threw', /TypeError/],
  ['(async () => console.log(1))();\n(async () => console.log(2))();', 'returned', /^1\n2\n$/],
  ['(async () => { return 4; })();', 'returned', /^4$/],
  ['return new Date(2024, 2, 5).toLocaleDateString("en-GB");', 'threw', /no locales/],
  [
    'return ["Zoe", "b10", "Émile", "b9"].sort((a, b) => a.localeCompare(b, "en", { numeric: true })).join();',
    'returned',
    /^b9,b10,Émile,Zoe$/,
  ],
  ['console.log("x".repeat(500)); return 42;', 'returned', /Cut here.*\n42$/],
])('%s is told as it is', async (code, kind, output) => {
  expect((await start(code)).first).toEqual({ kind, output: expect.stringMatching(output) });
});
