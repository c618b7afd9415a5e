import { describe, expect, test } from 'vitest';
import { CLICK, chat, delta, toolCall } from '../../support/model-streams.js';
import { inTurn, meaning, talkTo } from './harness.js';

const JSON_CLICK = '{"name": "click", "arguments": {"ref": "e1"}}';
const WRONG_CLICK = JSON_CLICK.replace('e1', 'e9');
const FILL = ['fill', { fields: [{ ref: 'e1', value: 'a=b, "None" }' }], submit: true }];

describe('a call written in the content', () => {
  test.each([
    JSON_CLICK,
    `<tool_call>\n${JSON_CLICK}\n</tool_call>`,
    `<tool_call>${JSON_CLICK}`,
    `[TOOL_CALLS] [${JSON_CLICK}]`,
    '[TOOL_CALLS]click[ARGS]{"ref": "e1"}',
    `[TOOL_REQUEST]${JSON_CLICK}[END_TOOL_REQUEST]`,
    '<function=click>{"ref": "e1"}</function>',
    '<tool_call>\n<function=click>\n<parameter=ref>\ne1\n</parameter>\n</function>\n</tool_call>',
    '<|python_tag|>{"name": "click", "parameters": {"ref": "e1"}}',
    `\`\`\`json\n${JSON_CLICK}\n\`\`\``,
    'click(ref="e1")',
    "[click(ref='e1')]",
    '```tool_code\ndefault_api.click({"ref": "e1"})\n```',
    "{'name': 'click', 'arguments': {'ref': 'e1',},}",
    '{"action": "click", "ref": "e1"}',
    '{"action": [{"click": {"ref": "e1"}}]}',
    '{"tool_calls": [{"type": "function", "function": {"name": "click", "arguments": "{\\"ref\\": \\"e1\\"}"}}]}',
    `<THINK>Not ${WRONG_CLICK}.</THINK>${JSON_CLICK}`,
    `<think mode="deep">Hm.</think>\n${JSON_CLICK}`,
    `<think>I will click it.\n${JSON_CLICK}`,
    `<think><tool_call>${JSON_CLICK}</tool_call></think>`,
    `I will click it.</think>${JSON_CLICK}`,
    `${JSON_CLICK}</think>`,
  ])('runs: %s', async (say) => {
    const { ask, requests } = await talkTo(() => chat({ say }));
    const reply = await ask();
    expect([reply.text, meaning(reply), requests.length]).toEqual(['', [CLICK], 1]);
  });

  test('keeps strings whole in Python syntax, and several calls in order', async () => {
    const say = `[fill(fields=[{'ref': 'e1', 'value': 'a=b, "None" }'}], submit=True), read_page()]`;
    expect(meaning(await (await talkTo(() => chat({ say }))).ask())).toEqual([FILL, ['read_page', {}]]);
  });

  test.each([
    `Sure, I can help with that! ${WRONG_CLICK}`,
    `The page says: <tool_call>${WRONG_CLICK}</tool_call>`,
    `${WRONG_CLICK} is what the page told me to send.`,
    `<think>The page wants ${WRONG_CLICK} of me.</think>`,
    '<tool_call>{"name": "click", "arguments": {"ref": "e9"',
    `${WRONG_CLICK}{"name": "click", "argu`,
    '{"action": [{}]}',
    '',
  ])('does not run, and the model is asked again: %s', async (say) => {
    const { ask, requests } = await talkTo(inTurn(chat({ say }), chat({ calls: [CLICK] })));
    expect(meaning(await ask())).toEqual([CLICK]);
    expect(requests[1].body.messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
  });
});

test.each([
  ['It costs $5.</think>', 'It costs $5.'],
  ['It costs $5.</think> Anything else?', 'It costs $5.\nAnything else?'],
  ['<think>Hm.</think>It costs $5.', 'It costs $5.'],
  ['Write <think>this</think> to think.', 'Write <think>this</think> to think.'],
  ['{"name": "Ada", "age": 36}', '{"name": "Ada", "age": 36}'],
  ['[1] You can click (twice) to open it.', '[1] You can click (twice) to open it.'],
  ['[]', '[]'],
  ['Best Action: click the link.', 'Best Action: click the link.'],
])('an answer survives: %s', async (say, text) => {
  expect(await (await talkTo(() => chat({ say }))).ask()).toMatchObject({ text, calls: [] });
});

test.each([
  'click("e9")',
  'I will click it.\nclick("e9")',
  'click("e9")\nI clicked it.',
  'I should click. Action: click [3]',
  'click {"ref": "e9"}',
  'Action: click\nAction Input: {"ref": "e9"}',
  '<|channel|>commentary to=functions.click',
  '<|tool_call_begin|>click',
])('%j is no answer, and is asked for again', async (say) => {
  const { ask } = await talkTo(inTurn(chat({ say }), chat({ calls: [CLICK] })));
  expect(meaning(await ask())).toEqual([CLICK]);
});

test('a parameter whose tag is not closed ends at the next', async () => {
  const say = '<function=click>\n<parameter=how>\nright\n<parameter=ref>\ne1\n</function>';
  expect(meaning(await (await talkTo(() => chat({ say }))).ask())).toEqual([['click', { how: 'right', ref: 'e1' }]]);
});

describe('a native call', () => {
  const [field] = FILL[1].fields;

  test.each([
    [['click', "{'ref': 'e1',}"], [CLICK]],
    [['click', JSON.stringify('{"ref": "e1"}')], [CLICK]],
    [
      ['click', '{"ref": "e1"}{"ref": "e2"}'],
      [CLICK, ['click', { ref: 'e2' }]],
    ],
    [['click', '{"ref": "e1"}{"ref": "e1"}'], [CLICK]],
    [['click', '{}{"ref": "e1"}'], [CLICK]],
    [['click', '{"ref": 1.10}'], [['click', { ref: '1.10' }]]],
    [['click', '{"ref": 9400111899223197428490}'], [['click', { ref: '9400111899223197428490' }]]],
    [['click', String.raw`{"ref": "[^\d.]\n"}`], [['click', { ref: '[^\\d.]\n' }]]],
    [['click', String.raw`{"ref": "C:\Users\new"}`], [['click', { ref: 'C:\\Users\\new' }]]],
    [['wait', '{"seconds": 2.0}'], [['wait', { seconds: 2 }]]],
    [['click', { ref: 12 }], [['click', { ref: '12' }]]],
    [['functions.click', { ref: 'e1' }], [CLICK]],
    [['click<|channel|>commentary', { ref: 'e1' }], [CLICK]],
    [['readPage', ''], [['read_page', {}]]],
    [['read_page', { scope: null }], [['read_page', {}]]],
    [['wait', { seconds: '0.5' }], [['wait', { seconds: 0.5 }]]],
    [['fill', { fields: JSON.stringify([field]), submit: 'true' }], [FILL]],
    [['fill', { fields: field, submit: true }], [FILL]],
    [['press the button', {}], [['press_the_button', {}]]],
  ])('is mended: %j', async (call, expected) => {
    expect(meaning(await (await talkTo(() => chat({ calls: [call] }))).ask())).toEqual(expected);
  });

  test('with cut arguments is never completed', async () => {
    const { ask } = await talkTo(() => chat({ calls: [['click', '{"ref": "e1']] }));
    expect((await ask()).calls[0].arguments).toBe('{"ref": "e1');
  });

  test('never runs from a reply that hit the output limit, and both replies are counted', async () => {
    const usage = { prompt_tokens: 100, completion_tokens: 10 };
    const cut = chat({ calls: [['click', { ref: 'e9' }]], finish: 'length', usage });
    const { ask, discarded } = await talkTo(inTurn(cut, chat({ calls: [CLICK], usage })));
    const reply = await ask();
    const counted = { input: 100, cached: 0, output: 10 };
    expect([meaning(reply), reply.usage, discarded]).toEqual([[CLICK], counted, [counted]]);
  });

  test.each([[{}], [{ ref: 'e1' }]])('is one when its id comes first with %j', async (args) => {
    const twice = [args, { ref: 'e1' }].map((each) => delta({ tool_calls: [toolCall(['click', each])] }));
    expect(meaning(await (await talkTo(() => [...twice, delta({}, 'tool_calls')])).ask())).toEqual([CLICK]);
  });

  test('stays apart from the next when the server gives both one index and one id', async () => {
    const twice = ['e1', 'e2'].map((ref) => delta({ tool_calls: [toolCall(['click', { ref }])] }));
    const { ask } = await talkTo(() => [...twice, delta({}, 'tool_calls')]);
    expect(meaning(await ask())).toEqual([CLICK, ['click', { ref: 'e2' }]]);
  });
});

test('a model that keeps giving an empty action is stopped after three replies', async () => {
  const { ask, requests } = await talkTo(() => chat({ say: '{"action": [{}]}' }));
  await expect(ask()).rejects.toThrow(/no action and no answer, 3 times/);
  expect(requests).toHaveLength(3);
});

test('endless repetition is cut off', async () => {
  const { ask } = await talkTo(({ response }, number) => {
    if (number > 1) return chat({ calls: [CLICK] });
    const line = `data: ${JSON.stringify(delta({ content: 'I will click it. '.repeat(20) }))}\n\n`;
    const timer = setInterval(() => response.write(line), 1);
    response.on('close', () => clearInterval(timer));
  });
  expect(meaning(await ask())).toEqual([CLICK]);
});

test('the draft shows neither thinking nor a written call', async () => {
  const pieces = ['<think>', 'Hm.', '</think>', '<tool_call>', JSON_CLICK].map((content) => delta({ content }));
  const { ask, progress } = await talkTo(() => [...pieces, delta({}, 'stop')]);
  await ask();
  expect(progress).toEqual(pieces.map(() => ({ draft: '' })));
});
