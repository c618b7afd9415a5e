import fc from 'fast-check';
import { beforeAll, expect, test, vi } from 'vitest';
import { inUsersLanguage, loadEnglish } from '../../../components/said';
import { answerOf } from '../../../components/timeline/answer';
import english from '../../../public/_locales/en/messages.json';
import chinese from '../../../public/_locales/zh_CN/messages.json';
import { withSources } from '../../../utils/agent/sources';
import { describeRefusal, IN_PLAIN_WORDS } from '../../../utils/i18n/faults';
import { diagnose } from '../../../utils/models/diagnose';
import { ServerError } from '../../../utils/models/errors';
import { settingsSchema } from '../../../utils/protocol/settings';
import { Interpreter } from '../../../utils/routines/interpret';
import { parseRoutine } from '../../../utils/routines/parse';

vi.mock('webextension-polyfill', async () => {
  const { browserWith } = await import('./in-english.js');
  return { default: browserWith((await import('../../../public/_locales/zh_CN/messages.json')).default) };
});

beforeAll(async () => {
  const fetching = vi.spyOn(globalThis, 'fetch').mockResolvedValue(Response.json(english));
  await loadEnglish();
  fetching.mockRestore();
});

function shownFor(work) {
  try {
    work();
  } catch (error) {
    return inUsersLanguage(error.message);
  }
}

test('each sentence is told from all the others, and its values keep their places', () => {
  const filled = ({ message }) => message.replace(/\$(\d)/g, '<$1>');
  const keys = Object.keys(english).filter((key) => key.startsWith('said_'));
  expect(keys.map((key) => inUsersLanguage(filled(english[key])))).toEqual(keys.map((key) => filled(chinese[key])));
});

test.each([
  'Wrong key',
  'No (really). Errand tried 3 times. Pay $1 or $$2, 100%s',
  'An open ( and a lone " too',
  'click',
])("a server's words stay as they are: %s", (words) => {
  const { message } = diagnose(new ServerError({ message: words }, 401), {}, 'sk-secret');
  expect(inUsersLanguage(message)).toBe(
    `模型服务器拒绝了 API 密钥（401: ${words}）。请在 Errand 设置中输入有效的密钥。`,
  );
});

test('a limit keeps its dollar sign, and the result that it quotes', () => {
  const summary =
    "The next step would pass the run's limit of $2.5. Steps so far: 3. Tokens: 90. Approved actions: 0. Latest result: No page was opened.";
  expect(inUsersLanguage(summary)).toBe(
    '下一步将超出本次运行 $2.5 的费用上限。目前已执行 3 步，使用 90 词元，0 项操作获得批准。最新结果：No page was opened.',
  );
});

test('nothing is translated after words that are not known', () => {
  const text = 'Out of memory. There is no such conversation.';
  expect(inUsersLanguage(text)).toBe(text);
  fc.assert(fc.property(fc.string(), (other) => inUsersLanguage(other) === other));
});

test("a routine's failed step is translated around the page's names", () => {
  const target = { role: 'button', name: 'go to link). Now', within: 'click' };
  const orders = new Interpreter({ url: 'https://a.test/', steps: [{ type: 'click', target }] }, {}).run();
  orders.next();
  orders.next({ status: 'ok', text: '' });
  const text = 'The page has no button "Save. Now". I looked twice.';
  expect(shownFor(() => orders.next({ status: 'failed', text }))).toBe(
    '第 1 步（点击 按钮 "go to link). Now" 所在行为 "click"）未能完成。页面上找不到按钮 "Save. Now"。 I looked twice.',
  );
});

test.each([
  [{ steps: [{ type: 'click' }] }, '问题出在 steps → #1 → target。缺少一个值。'],
  [{ steps: [{ type: 'jump' }] }, '问题出在 steps → #1 → type。该值必须是以下之一：click, fill,'],
  [{ steps: 'none' }, '问题出在 steps。该值必须是用 [ ] 括起的列表。'],
  [{ url: 'a.test' }, '问题出在 url。请填写完整的网址'],
  [{ colour: 'red' }, 'Errand 无法识别字段 colour。'],
])('a fault in a file is given with its place: %j', (changes, fault) => {
  const routine = { version: 1, name: 'a', url: 'https://a.test/', steps: [], ...changes };
  expect(shownFor(() => parseRoutine(JSON.stringify(routine)))).toContain(`这不是有效的例程。${fault}`);
});

test.each([
  [{ guardrails: { blockedPatterns: ['/(/'] } }, 'This is not a valid regular expression.', '这不是有效的正则表达式。'],
  [{ instructions: 'x'.repeat(4001) }, 'Use 4000 characters at most.', '最多只能有 4000 个字符。'],
  [{ blockedSites: [' ', ' '] }, 'This may not be empty.', '此项不能为空。'],
  [{ limits: { dollars: 0 } }, 'The number must be above 0.', '数值必须大于 0。'],
])('a refused setting is explained with no path: %#', (settings, inEnglish, inChinese) => {
  const refusal = describeRefusal(settingsSchema.safeParse(settings, IN_PLAIN_WORDS).error);
  expect([refusal, inUsersLanguage(refusal)]).toEqual([inEnglish, inChinese]);
});

const shownAnswer = (answer, ...events) => answerOf({ event: { ending: { answer } }, events });

test("only the lines that Errand adds to a researcher's answer are translated", () => {
  const read = { type: 'note', agent: 'main', url: 'https://a.test/' };
  const shown = (answer, ...events) => {
    const ending = withSources({ answer }, { events: [{ type: 'run_started' }, ...events], agent: 'main' }, 'x%s');
    return shownAnswer(ending.answer, { type: 'handed_off', to: 'researcher' });
  };
  expect(shown('Pages opened:')).toBe('Pages opened:\n\n没有打开任何页面。');
  expect(shown('See https://b.test', read)).toBe(
    'See https://b.test\n\n打开过的页面：\n- <https://a.test/>\n\n提到但未打开的页面：\n- <https://b.test>',
  );
  expect(shownAnswer('Hello.\n\nNo page was opened.')).toBe('Hello.\n\nNo page was opened.');
});

test("a routine's own answer is translated, and an agent step's is not", () => {
  const started = { type: 'routine_started' };
  expect(shownAnswer('Of 3 rows: 2 done, 1 not run. See done.csv.', started)).toBe(
    '共 3 行：2 行已完成, 1 行未运行。详见 done.csv。',
  );
  expect(shownAnswer('The page has no button.', started)).toBe('The page has no button.');
});

// Work that grew with the square of these would never end.
test.each(['Step 1 (', 'Step 1 did not go through. ', '"', ' '])('a megabyte of %j keeps its end', (unit) => {
  const flood = unit.repeat(1_000_000 / unit.length);
  expect(inUsersLanguage(`${flood}end`).endsWith(`${unit}end`)).toBe(true);
  expect(inUsersLanguage(`Latest result: ${flood}`) === `最新结果：${flood}`).toBe(true);
});
