// The panel knows the background's sentences by their English, so the source and the catalogue must agree.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseAst } from 'vitest/node';
import english from '../../../public/_locales/en/messages.json';

/** Folders and files whose words are for the model, or are data. */
const NOT_FOR_THE_USER = [
  /^(page|tabs(?!\/access)|tools)\//,
  /^agent\/(compaction|instructions|perform-call|position|recap|tokens|transcript)\.ts/,
  /^host\/(holds|memories|secrets)\.ts/,
  /^models\/(presets|calls\/text-protocol|wires\/chat-request)\.ts/,
  /^protocol\/probe-marks\.ts/,
  /^routines\/record(-call)?\.ts/,
  /^safety\/(?!rules|sites)/,
];

/** How such texts begin in the files that also speak to the user. */
const OTHER_TEXTS = {
  'agent/progress-conditions.ts': ['You are repeating', 'Your last steps'],
  'host/model-guardrails.ts': ['Answer with JSON', 'You screen', 'You watch'],
  'host/runs.ts': ['The user attached'],
  'models/calls/interpret.ts': ['Your reply', 'Your tool call', 'Nothing ran'],
  'models/diagnose.ts': ['no reason given'],
  'models/test-connection.ts': ['This is a connection test', 'Ends the test', 'Call finish', 'The connection test has'],
  'routines/interpret.ts': ['Passed', '\nAn earlier attempt'],
  'routines/tools.ts': [
    'Text in',
    '§\nYour answer',
    'A saved routine',
    'Answer the',
    'Judge the',
    'Criteria',
    'Row § of §',
  ],
  'safety/rules.ts': ['Arguments may', 'That value is'],
};

const HOLE = '§';
const PROSE = /[A-Za-z][,.:]? (§ )?[A-Za-z]|^[A-Z][a-z]+[.:]?( §|(?<=[.:])$)/;

/** Strings and templates, with a hole for each value. A dollar sign before a value is part of it. */
function textsIn(node) {
  if (typeof node !== 'object' || node === null) return [];
  // Patterns for a server's words.
  if (node.callee?.name === 'anyOf') return [];
  const inner = Object.values(node).flatMap(textsIn);
  if (node.type === 'Literal' && typeof node.value === 'string') return [node.value];
  if (node.type !== 'TemplateLiteral') return inner;
  const text = node.quasis.map(({ value }) => value.cooked).join(HOLE);
  return [text.replaceAll(`$${HOLE}`, HOLE), ...inner];
}

const sources = readdirSync('utils', { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => ({ file, texts: textsIn(parseAst(readFileSync(`utils/${file}`, 'utf8'), { lang: 'ts' })) }));
const everyText = sources.flatMap(({ texts }) => texts);

const messagesNamed = (prefix) =>
  Object.entries(english)
    .filter(([key]) => key.startsWith(prefix))
    .map(([, { message }]) => message.replace(/\$\d/g, HOLE))
    .sort((one, other) => other.length - one.length);
const [sentences, terms] = [messagesNamed('said_'), messagesNamed('term_')];

function isCovered(text) {
  const rest = sentences.reduce((left, sentence) => left.replaceAll(sentence, ''), text);
  if (rest !== text) return !/[a-z]/i.test(rest);
  return !/[a-z]/i.test(text.replace(new RegExp(`\\b(${terms.join('|')})\\b`, 'g'), ''));
}

test('every sentence for the user has a template', () => {
  const missing = sources
    .filter(({ file }) => !NOT_FOR_THE_USER.some((pattern) => pattern.test(file)))
    .flatMap(({ file, texts }) =>
      texts
        .filter((text) => PROSE.test(text) && !isCovered(text))
        .filter((text) => !OTHER_TEXTS[file]?.some((start) => text.startsWith(start)))
        .map((text) => `${file}: ${text}`),
    );
  expect(missing).toEqual([]);
});

test('every template and term is still said', () => {
  expect(sentences.filter((sentence) => !everyText.some((text) => text.includes(sentence)))).toEqual([]);
  // Some terms are put together, as "double click" is.
  const words = new Set(everyText.flatMap((text) => text.split(/[^a-z]+/)));
  expect(terms.filter((term) => !term.split(' ').every((word) => words.has(word)))).toEqual([]);
});

test('no template opens with a value, which would take in the words of others', () => {
  expect(sentences.filter((sentence) => sentence.startsWith(HOLE))).toEqual([]);
});

test('terms are plain words, as they go into a pattern', () => {
  expect(terms.filter((term) => !/^[a-z ]+$/.test(term))).toEqual([]);
});
