import { expect, test, vi } from 'vitest';
import { webAddressOf } from '../../../utils/actions/navigation';

vi.mock('webextension-polyfill', () => ({ default: {} }));

test.each([
  [' https://example.com/a b ', 'https://example.com/a%20b'],
  ['example.com/shop', 'https://example.com/shop'],
  ['localhost:3000', 'http://localhost:3000/'],
  ['/cart?x=1', 'https://shop.test/cart?x=1'],
])('%s is %s', (written, url) => expect(webAddressOf(written, 'https://shop.test/a/b')).toBe(url));

test.each([
  'javascript:alert(1)',
  'file:///etc/hosts',
  'data:text/html,a',
  'chrome://settings',
  'view-source:https://a.test',
])('%s is refused', (written) => expect(() => webAddressOf(written)).toThrow('Only http and https'));
