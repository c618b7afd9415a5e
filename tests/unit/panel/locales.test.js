import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(path, 'utf8');
const messagesOf = (locale) => JSON.parse(read(`public/_locales/${locale}/messages.json`));
const english = messagesOf('en');

function placeholdersIn(messages) {
  return Object.entries(messages).map(([key, { message }]) => [key, message.match(/\$\d/g)?.sort()]);
}

test.each(readdirSync('public/_locales').filter((locale) => locale !== 'en'))(
  '%s has the messages that English has, with the same placeholders',
  (locale) => {
    expect(Object.fromEntries(placeholdersIn(messagesOf(locale)))).toStrictEqual(
      Object.fromEntries(placeholdersIn(english)),
    );
  },
);

test.each(readdirSync('public/_locales'))('%s has no dollar sign that a browser would misread', (locale) => {
  const messages = Object.values(messagesOf(locale)).map(({ message }) => message);
  expect(messages.filter((message) => /\$(?![1-9])|\$\d\d|\$[\w@]+\$/.test(message))).toEqual([]);
});

test('no two keys differ only in case, which browsers ignore', () => {
  const keys = Object.keys(english).map((key) => key.toLowerCase());
  expect(keys).toEqual([...new Set(keys)]);
});

test('every message is used', () => {
  const files = ['components', 'entrypoints', 'utils'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`),
  );
  const source = [...files, 'wxt.config.ts']
    .filter((file) => /\.tsx?$/.test(file))
    .map(read)
    .join('\n');
  // A key with an underscore is put together from its prefix and a value of the protocol.
  const isUsed = (key) =>
    [`'${key}'`, `"${key}"`, `__MSG_${key}__`, `\`${key.split('_')[0]}_$`].some((use) => source.includes(use));
  expect(Object.keys(english).filter((key) => !isUsed(key))).toEqual([]);
});
