import { expect, test, vi } from 'vitest';
import { checkBlockedWords } from '../../../components/settings/blocked-words';
import { checkSite } from '../../../utils/host/site-entry';
import { rowsOf, sectionOf } from '../../release/manual.js';

vi.mock('webextension-polyfill', () => import('./in-english.js'));

test.each([
  ['example.com', 'example.com', false],
  ['https://www.Bank.com/login', 'bank.com', false],
  ['*.example.co.uk', 'example.co.uk', false],
  ['例子.中国', 'xn--fsqu00a.xn--fiqs8s', false],
  ['localhost', 'localhost', false],
  ['http://wiki/', 'wiki', false],
  ['intranet:8080', 'intranet', false],
  ['192.168.0.7', '192.168.0.7', false],
  ['http://[::1]:80', '[::1]', false],
  ['mail.example.com', 'example.com', true],
  ['https://a.sam.github.io/x', 'sam.github.io', true],
])('the entry %s is the site %s, wider than typed: %s', (typed, site, isWider) => {
  expect(checkSite(typed)).toMatchObject({ site, isWider });
});

test.each(rowsOf(sectionOf('settings.md', 'Allow or block a site')))(
  '%s gives %s, as the manual says',
  (typed, taken) => {
    if (taken === 'Nothing') return expect(() => checkSite(typed)).toThrow('is not a site');
    const [site, condition] = taken.split(', ');
    expect(checkSite(typed)).toMatchObject({ site, isWider: condition !== undefined });
  },
);

test.each([
  'mybank',
  'com',
  '*.com',
  'co.uk',
  'github.io',
  'bank.*',
  '*bank.com',
  'a.com,b.com',
  'a.com;b.com',
  'bank..com',
  'chrome://settings',
  'file:///etc',
  '*',
])('no page is on %s', (typed) => {
  expect(() => checkSite(typed)).toThrow('is not a site');
});

test.each(['payroll', 'top secret', "O'Neil", '1,000', '机密', '€', 'a@b.example', '/acct-\\d+/', '/a|b/gi'])(
  '%s may be blocked',
  (entry) => checkBlockedWords(entry),
);

test.each([
  'confid*',
  'acct-\\d+',
  'pay|salary',
  'pay, salary',
  '工资，奖金',
  '//',
  '/\\p{L}/',
  '/^a$/m',
  '/usr/bin',
  '/a*/',
  '/a|/',
])('%s would not block what it seems to', (entry) => expect(() => checkBlockedWords(entry)).toThrow('Not added'));
