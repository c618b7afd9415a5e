import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { extensionDirectory } from '../../cli/build';

/**
 * Launch options for the extension in Chinese. A browser speaks it only with a language pack, so a copy of the
 * build offers its Chinese as American English. `discard` deletes the copy.
 */
export function inChinese(name) {
  const extension = mkdtempSync(join(tmpdir(), 'errand-chinese-'));
  cpSync(extensionDirectory(name), extension, { recursive: true });
  cpSync(join(extension, '_locales/zh_CN'), join(extension, '_locales/en_US'), { recursive: true });
  const discard = () => rmSync(extension, { recursive: true, force: true });
  return { extension, env: { ...process.env, LANGUAGE: 'en_US' }, discard };
}
