import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { extensionDirectory } from '../../../scripts/build';
import { inEachBrowser } from '../../support/index.js';
import { OpenPage } from './open-page.js';

// A browser speaks Chinese only with a language pack, so a copy of the build offers its Chinese as American English.
const extension = join(mkdtempSync(join(tmpdir(), 'errand-chinese-')), 'extension');
afterAll(() => rmSync(join(extension, '..'), { recursive: true }));

function copyInChinese(name) {
  rmSync(extension, { recursive: true, force: true });
  cpSync(extensionDirectory(name), extension, { recursive: true });
  cpSync(join(extension, '_locales/zh_CN'), join(extension, '_locales/en_US'), { recursive: true });
  return { extension, env: { ...process.env, LANGUAGE: 'en_US' } };
}

inEachBrowser(
  'in Chinese',
  (errand) => {
    test("the background's refusals and endings are translated", async () => {
      const settings = await OpenPage.open(errand, 'options.html');
      await settings.type('屏蔽词', '/(/');
      await settings.keyboard.press('Enter');
      expect(await settings.text('#sectionGuardrails [role=alert]')).toBe('这不是有效的正则表达式。');

      errand.model.key = 'sk-right';
      await errand.profile({}, 'sk-wrong');
      const run = await errand.start((await errand.serve('<title>Notes</title>')).url());
      expect((await run.ended()).message).toContain('refused the API key');
      const panel = await OpenPage.open(errand, 'sidepanel.html');
      expect(await panel.text('.ending .verbatim')).toMatch(
        /^模型服务器拒绝了 API 密钥（401: .+）。请在 Errand 设置中输入有效的密钥。$/,
      );
    });
  },
  { ownBrowser: copyInChinese },
);
