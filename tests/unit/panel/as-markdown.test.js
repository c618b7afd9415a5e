import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test, vi } from 'vitest';
import browser from 'webextension-polyfill';
import { loadLabels } from '../../../components/client/labels';
import { asMarkdown } from '../../../components/history/as-markdown';
import { labelOf } from '../../../utils/host/labels';
import { approvalCard, clickOn, decided, dispatched, pastConversation, reply, result } from '../../support/journal.js';

vi.mock('webextension-polyfill', () => import('./in-english.js'));

function conversationOf({ task = 'Tidy up', control = 'Delete', answer = 'Done.' }) {
  const intent = clickOn(control, 'Old flat');
  const steps = [reply('a', 'click'), decided('a', intent, 'destructive', 'approved'), dispatched('a'), result('a')];
  return pastConversation(task, { answer, steps });
}

const htmlOf = (parts) => marked.parse(asMarkdown(conversationOf(parts)));

test('holds the task, the steps, the answer with its tables, code and links, and what changed', () => {
  const answer = '| A |\n| - |\n| 1 |\n\n```\n<b>\n```\n\n[Shop](https://a.example/) <https://b.example/>';
  const html = htmlOf({ task: 'Tidy *all*\n1. now', answer });
  expect(html).toContain('<blockquote>\n<p>Tidy *all*<br>1. now</p>');
  expect(html).toMatch(/<td>1<\/td>.*<code>&lt;b&gt;.*href="https:\/\/a.example\/".*href="https:\/\/b.example\/"/s);
  expect(html).toMatch(/What changed<\/h3>\s*<ul>\s*<li>Click “Delete” · Old flat<\/li>/);
});

test('holds what the user typed on cards', async () => {
  const question = { kind: 'question', question: 'Which size?', choices: [] };
  browser.runtime.sendMessage = async ({ params }) => ({ value: { labels: params.calls.map(labelOf) } });
  await loadLabels(reply('a', 'ask_user', { question: question.question }).calls);
  const steps = [
    reply('a', 'ask_user', { question: question.question }),
    { type: 'card_raised', id: 'one', call: 'a', card: question },
    { type: 'card_closed', id: 'one', answer: { choice: 'reply', text: 'Medium <img src=x>' } },
    result('a'),
    reply('b', 'click'),
    approvalCard('two', 'b', clickOn('Delete')),
    { type: 'card_closed', id: 'two', answer: { choice: 'deny', instruction: 'Archive it\ninstead' } },
    result('b', 'denied'),
  ];
  const html = marked.parse(asMarkdown(pastConversation('Order', { steps })));
  expect(html).toMatch(/Which size.*<li>You said “Medium &lt;img src=x&gt;”<.*<li>You said “Archive it instead”</s);
});

test.each([
  'Use `a<b` or `![x](y)`, and ``a`<b``.',
  '# `a<b`\n\n**`a<b`** and [`a<b`](https://a.example/)',
  '- `a<b`\n  - `c<d`\n- [x] done',
  '3. Run:\n\n   ```\n   if (a<b) c[0](d)\n   ```\n\n4. Stop',
  '> `a<b`\n> \n> ````\n> <b>\n> ```\n> ````',
  '| A | B |\n| --: | --- |\n| `a<b` | `c\\|d` |',
])('code stays as it is in %j', (answer) => {
  expect(asMarkdown(conversationOf({ answer }))).toContain(`\n\n${answer}\n\n`);
});

test('no text from a user, a page or a model becomes HTML, an image or a link off the web', () => {
  const pieces = ['<img src=x>', '<script>', '![a](https://a.example/i)', '![a]', '[a]', '[a]: ', '(javascript:b)'];
  const glue = [
    'javascript:b',
    '<',
    '>',
    '!',
    '[',
    ']',
    '\\',
    '`',
    '```',
    '~~~',
    '\n',
    '\n\n',
    '    ',
    '> ',
    '- ',
    '|',
    '`<img src=x>`',
    '\n|-|\n',
    'https://a.example/',
    '[a](https://a.example/)',
    '*',
  ];
  const text = fc.array(fc.constantFrom(...pieces, ...glue), { minLength: 1 }).map((parts) => parts.join(''));
  const isHarmless = (task, control, answer) =>
    expect(htmlOf({ task, control, answer })).not.toMatch(/<img|<script|href="(?!https?:)/);
  fc.assert(
    fc.property(text, text, text, (...texts) => void isHarmless(...texts)),
    { seed: 7, numRuns: 2000 },
  );
});

test('lists as changed only what went through, and says what is unknown', () => {
  const deletion = (row, status, outcome) => [
    reply(row, 'click'),
    decided(row, clickOn('Delete', row), 'destructive', 'approved'),
    dispatched(row),
    result(row, status, {
      details: [{ kind: 'write', key: row, method: 'DELETE', url: 'https://shop.example/', outcome, status: 504 }],
    }),
  ];
  const steps = [
    deletion('Ada', 'ok', 'accepted'),
    deletion('Bo', 'failed', 'refused'),
    deletion('Cy', 'unknown', 'unknown'),
  ];
  const [, changed, unknown] = asMarkdown(pastConversation('Tidy', { steps })).split(
    /### What changed|### Outcome unknown/,
  );
  expect([changed, unknown].map((part) => part.match(/Ada|Bo|Cy/g))).toEqual([['Ada'], ['Cy']]);
});

test('a range that is written with a tilde strikes nothing out', () => {
  expect(htmlOf({ answer: 'Takes 3~5 days, or 7~9' })).toContain('Takes 3~5 days, or 7~9');
});
