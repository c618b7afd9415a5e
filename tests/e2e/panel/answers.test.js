import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { extensionDirectory } from '../../../cli/build';
import { inEachBrowser } from '../../support/index.js';
import { finished, journalOf, start } from '../../support/journal.js';
import { OpenPage } from './open-page.js';

const TOOL_DESCRIPTION = 'Wait until text appears';

inEachBrowser('an answer', (errand) => {
  test('keeps a lone tilde, and has bold beside Chinese punctuation', async () => {
    const answer =
      '~5 to ~10, 3~4 or 5~6, ~~gone~~\n\n**注意：**请看**“价格”**一栏，共**$5**元，ID**7**。2 ** 3 ** 4 `**原样：**x`';
    const panel = await OpenPage.panelShowing(errand, journalOf(start('Price'), finished(answer)));
    await panel.shows('.ending', '~5 to ~10, 3~4 or 5~6');
    expect(await panel.texts('.ending del')).toEqual(['gone']);
    expect(await panel.texts('.ending strong')).toEqual(['注意：', '“价格”', '$5', '7']);
  });

  test('keeps values that look like Markdown, the numbers of its list, and a row with a cell too many', async () => {
    const values = ['2*3*4 cm', 'j***n@g***l.com', '\\\\srv\\share', '[Status]: Paid'];
    const answer = [...values, '3. Tea\n7. Jam', '|Title|Price|\n|-|-|\n|Mug | Shop|12.00|'].join('\n\n');
    const panel = await OpenPage.panelShowing(errand, journalOf(start('List'), finished(answer)));
    await panel.shows('.ending pre', '|Mug | Shop|12.00|');
    expect(await panel.texts('.ending .markdown > p')).toEqual(values);
    expect(await panel.texts('.ending li[value="7"]')).toEqual(['Jam']);
  });

  test('has its table copied and saved as text that no spreadsheet runs', async () => {
    const answer =
      '| Item | Note |\n|-|-|\n| **Tea** &amp; `jam` | =1+2 |\n| [Shop](https://a.test/) | one<br>two, \\| three |';
    const panel = await OpenPage.panelShowing(errand, journalOf(start('List'), finished(answer)));
    expect(await panel.copied(() => panel.press('Copy the table'))).toBe(
      `Item\tNote\nTea & jam\t'=1+2\nShop (https://a.test/)\t"one\ntwo, | three"`,
    );
    expect(await panel.download(() => panel.press('Save as CSV'))).toEqual({
      name: 'table.csv',
      text: `Item,Note\r\nTea & jam,"'=1+2"\r\nShop (https://a.test/),"one\ntwo, | three"\r\n`,
    });
    expect(await panel.download(() => panel.press('Save as Excel'))).toMatchObject({
      name: 'table.xlsx',
      text: expect.stringMatching(/^PK/),
    });
    expect(await panel.accessibilityFaults()).toEqual([]);
  });

  test('has its files previewed and copied whole, and says why one cannot be', async () => {
    const files = [{ name: 'broken.bin', type: '', base64: btoa('\0\xff\0\0\xfe\x01') }];
    const run = await errand.start((await errand.serve('<p>Page')).url(), { files });
    const rows = [['Code', 'Name'], ...Array.from({ length: 80 }, (_, index) => [`00${index}`, '<b>Café</b>'])];
    await run.call('save_file', { name: 'all.xlsx', content: rows });
    await run.call('save_file', { name: 'notes.md', content: '<img src=x> Café' });
    await run.finish();
    const panel = await OpenPage.open(errand, 'sidepanel.html');
    await panel.press('Preview all.xlsx');
    await panel.shows('.preview', /000\s+<b>Café<\/b>.*Rows shown: 50 of 80/s);
    expect(await panel.copied(() => panel.press('Copy the table'))).toBe(rows.map((row) => row.join('\t')).join('\n'));
    await panel.press('Preview notes.md');
    expect(await panel.copied(() => panel.press('Copy notes.md'))).toBe('<img src=x> Café');
    expect(await panel.texts('.preview :is(b, img)')).toEqual([]);
    await panel.press('Preview broken.bin');
    await panel.shows('.message [role=alert]', 'cannot be read');
    expect(await panel.accessibilityFaults()).toEqual([]);
  });

  test('is drawn without the code of the tools', () => {
    const folder = extensionDirectory(errand.name);
    const scripts = readFileSync(join(folder, 'sidepanel.html'), 'utf8').match(/(?<=")[^"]+\.js(?=")/g);
    const codeOf = (script) => readFileSync(join(folder, script), 'utf8');
    expect(codeOf('background.js')).toContain(TOOL_DESCRIPTION);
    expect(scripts.length).toBeGreaterThan(0);
    expect(scripts.filter((script) => codeOf(script).includes(TOOL_DESCRIPTION))).toEqual([]);
  });
});
