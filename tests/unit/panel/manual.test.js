import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import english from '../../../public/_locales/en/messages.json';

const PAGES = ['first-task', 'using', 'results', 'history', 'settings', 'glossary'];
/** Names that the browsers, the keyboard or a file format give. */
const NOT_OURS = /^(?:Alt\+.*|Developer mode|Load unpacked|This Firefox|Load Temporary Add-on|Custom|CSV|Excel|…)$/;

const labels = Object.values(english).map(({ message }) => message.replace(/ \$1$/, ''));

test.each(PAGES)('%s.md names only controls that exist, and shows only pictures that do', (page) => {
  const text = readFileSync(`docs/${page}.md`, 'utf8');
  const named = [...text.matchAll(/\*\*(.+?)\*\*/g)].map(([, name]) => name);
  expect(named.filter((name) => !labels.includes(name) && !NOT_OURS.test(name))).toEqual([]);
  const pictures = [...text.matchAll(/<img src="(.+?)"/g)].map(([, path]) => `docs/${path}`);
  expect(pictures.filter((path) => !existsSync(path))).toEqual([]);
});
