import { afterAll, expect, test } from 'vitest';
import { inChinese } from '../../support/chinese.js';
import { inEachBrowser } from '../../support/index.js';
import { OpenPage } from './open-page.js';

const copies = [];
afterAll(() => {
  for (const { discard } of copies) discard();
});

function copyInChinese(name) {
  copies.push(inChinese(name));
  return copies.at(-1);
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
