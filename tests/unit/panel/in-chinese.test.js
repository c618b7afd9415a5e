import { expect, test, vi } from 'vitest';
import { localize } from '../../../components/i18n';
import { answerOf } from '../../../components/timeline/ending';
import { withSources } from '../../../utils/agent/sources';
import { describeRefusal, IN_PLAIN_WORDS } from '../../../utils/i18n/faults';
import { inEnglish, msg } from '../../../utils/i18n/messages';
import { diagnose } from '../../../utils/models/diagnose';
import { ServerError } from '../../../utils/models/errors';
import { settingsSchema } from '../../../utils/protocol/settings';
import { Interpreter } from '../../../utils/routines/interpret';
import { parseRoutine } from '../../../utils/routines/parse';

vi.mock('webextension-polyfill', async () => {
  const { browserWith } = await import('./in-english.js');
  return { default: browserWith((await import('../../../public/_locales/zh_CN/messages.json')).default) };
});

function shownFor(work) {
  try {
    work();
  } catch (error) {
    return localize(error.text);
  }
}

test.each([
  'Wrong key',
  'No (really). Errand tried 3 times. Pay $1 or $$2, 100%s',
  'An open ( and a lone " too',
  'click',
])("a server's words stay as they are: %s", (words) => {
  const { text } = diagnose(new ServerError({ message: words }, 401), {}, 'sk-secret');
  expect(localize(text)).toBe(`模型服务器拒绝了 API 密钥（401: ${words}）。请在 Errand 设置中输入有效的密钥。`);
});

test("a routine's failed step is translated around the page's names", () => {
  const target = { role: 'button', name: 'go to link). Now', within: 'click' };
  const orders = new Interpreter({ url: 'https://a.test/', steps: [{ type: 'click', target }] }, {}).run();
  orders.next();
  orders.next({ status: 'ok', text: '' });
  const text = 'The page has no button "Save. Now". I looked twice.';
  expect(shownFor(() => orders.next({ status: 'failed', text, problem: text }))).toBe(
    `第 1 步（点击按钮 "go to link). Now"（所在行为 "click"））未能完成。${text}`,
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
])('a refused setting is explained with no path: %#', (settings, english, inChinese) => {
  const refusal = describeRefusal(settingsSchema.safeParse(settings, IN_PLAIN_WORDS).error);
  expect([inEnglish(refusal), localize(refusal)]).toEqual([english, inChinese]);
});

test("only the lines that Errand adds to a researcher's answer are translated", () => {
  const read = { type: 'note', agent: 'main', url: 'https://a.test/' };
  const shown = (answer, ...events) => {
    const ending = withSources({ answer }, { events: [{ type: 'run_started' }, ...events], agent: 'main' }, 'x%s');
    return answerOf(ending);
  };
  expect(shown('Pages opened:')).toBe('Pages opened:\n\n没有打开任何页面。');
  expect(shown('See https://b.test', read)).toBe(
    'See https://b.test\n\n打开过的页面：\n- <https://a.test/>\n\n提到但未打开的页面：\n- <https://b.test>',
  );
  expect(answerOf({ answer: 'Hello.\n\nNo page was opened.' })).toBe('Hello.\n\nNo page was opened.');
});

test('a value is never taken for a message, and keeps its dollar signs', () => {
  expect(localize(msg('latestResult', 'No page was opened. $1'))).toBe('最新结果：No page was opened. $1');
  expect(inEnglish(msg('limitMoneyReached', '$2.5'))).toBe("The next step would pass the run's limit of $2.5.");
});

test('a stored message that this release lacks still shows its values', () => {
  expect(localize({ key: 'toString', values: ['3 rows'] })).toBe('toString 3 rows');
});
