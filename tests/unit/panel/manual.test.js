import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { flagsSchema } from '../../../cli/task/flags';
import { scripts } from '../../../package.json';
import english from '../../../public/_locales/en/messages.json';
import { blocksIn, PAGES } from '../../release/manual.js';

const ON_THE_PANEL = ['first-task', 'using', 'results', 'history', 'settings', 'glossary'];
/** Names that the browsers, the keyboard or a file format give. */
const NOT_OURS = /^(?:Alt\+.*|Developer mode|Load unpacked|This Firefox|Load Temporary Add-on|Custom|CSV|Excel|…)$/;

const labels = Object.values(english).map(({ message }) => message.replace(/ \$1$/, ''));

test.each(ON_THE_PANEL)('%s.md names only controls that exist, and shows only pictures that do', (page) => {
  const text = readFileSync(`docs/${page}.md`, 'utf8');
  const named = [...text.matchAll(/\*\*(.+?)\*\*/g)].map(([, name]) => name);
  expect(named.filter((name) => !labels.includes(name) && !NOT_OURS.test(name))).toEqual([]);
  const pictures = [...text.matchAll(/<img src="(.+?)"/g)].map(([, path]) => `docs/${path}`);
  expect(pictures.filter((path) => !existsSync(path))).toEqual([]);
});

const COMMANDS = ['sh', 'js', 'ts'];
const RUN_BY = /<!-- Run by (\S+) -->/;
const NOT_RUN = /No test runs/;

test.each(PAGES)('%s says of each block of commands which test runs it, or that none does', (page) => {
  const blocks = blocksIn(readFileSync(page, 'utf8')).filter(({ language }) => COMMANDS.includes(language));
  const isMarked = ({ before, after }) => existsSync(RUN_BY.exec(before)?.[1] ?? '') || NOT_RUN.test(before + after);
  const advice = 'Put "<!-- Run by PATH -->" before the block, or "No test runs …" in a paragraph beside it';
  expect(
    blocks.filter((block) => !isMarked(block)).map(({ code }) => code),
    advice,
  ).toEqual([]);
});

test.each(PAGES)('%s names only npm scripts that exist', (page) => {
  const named = [...readFileSync(page, 'utf8').matchAll(/npm run (?:-s )?([a-z][\w:-]*)/g)].map(([, name]) => name);
  expect(named.filter((name) => !(name in scripts))).toEqual([]);
});

test('command-line.md has each flag of a task', () => {
  const text = readFileSync('docs/command-line.md', 'utf8');
  expect(Object.keys(flagsSchema.shape).filter((flag) => !text.includes(`--${flag}`))).toEqual([]);
});
