import { expect, test } from 'vitest';
import { looksLikeFile } from '../../../utils/page/collecting/file-requests';

const isFile = (address, words, method) =>
  looksLikeFile({ url: new URL(address, 'https://a.test'), words, isPost: method === 'POST' });

test.each([
  ['/may.csv', 'May'],
  ['/orders?format=xlsx', 'Orders'],
  ['/attachments/12', 'Contract'],
  ['/statements/7', 'Download'],
  ['/statement', 'Download statement'],
  ['/orders/all', 'CSV'],
  ['/p/notes/export/txt', 'Plain text'],
  ['/march.pdf', 'March'],
  ['/orders', 'Export', 'POST'],
  ['/orders', 'Liste exportieren', 'POST'],
  ['/may.csv', 'Generate statement', 'POST'],
])('%s, "%s", is taken for a file', (...request) => expect(isFile(...request)).toBe(true));

test.each([
  ['/download', 'Download'],
  ['/wp-admin/export.php', 'Export'],
  ['/downloads/', 'All versions'],
  ['/reports/7', 'Export…'],
  ['/ann/shop/blob/main/may.csv', 'may.csv'],
  ['/wiki/File:May.xlsx', 'May'],
  ['/import', 'Import CSV', 'POST'],
  ['/files/may.csv', 'Rename', 'POST'],
])('%s, "%s", is left to the browser', (...request) => expect(isFile(...request)).toBe(false));
