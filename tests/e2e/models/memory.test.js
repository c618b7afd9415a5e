import { countTokens } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';

const fixedTokens = ({ body }) => countTokens(JSON.stringify([body.messages[0], body.tools]));

inEachBrowser('what the model is told', (errand) => {
  const memories = async () => (await errand.command('getSettings', {})).settings.memories;

  test('a lasting memory needs consent, and is told on its own site alone', async () => {
    await errand.settings({ instructions: 'Answer in Dutch.' });
    const site = await errand.serve('<h1>Shop</h1>');
    const first = await errand.start(site.url());
    await first.call('remember', { text: 'Always pay at once.', scope: 'user' });
    await first.deny();
    await first.call('remember', { text: 'Orders are under Account.', scope: 'site' });
    expect(await memories()).toEqual([]);
    await first.approve();
    await first.call('remember', { text: 'Shoe size 41.', scope: 'user' });
    await first.approve();
    await first.finish();
    expect(await memories()).toMatchObject([
      { text: 'Orders are under Account.', site: 'localhost' },
      { text: 'Shoe size 41.' },
    ]);

    const second = await errand.start(site.url('/', '127.0.0.1'), { allowedSites: ['localhost'] });
    expect(second.request.text).toMatch(/Answer in Dutch.*Shoe size 41/s);
    expect(second.request.text).not.toMatch(/Orders are under|pay at once/);
    await second.call('navigate', { to: site.url() });
    await second.call('read_page', {});
    expect(second.request.text.match(/Orders are under Account/g)).toHaveLength(1);
  });

  test.each([
    [32_000, 2200],
    [4096, 1200],
  ])('with a window of %i, instructions and tools take at most %i tokens', async (contextWindow, most) => {
    await errand.profile({ contextWindow, seesImages: true });
    const { request } = await errand.start((await errand.serve('<h1>Shop</h1>')).url());
    expect(fixedTokens(request)).toBeLessThanOrEqual(most);
    // Gemini refuses these.
    expect(JSON.stringify(request.body.tools)).not.toMatch(
      /"(\$schema|\$ref|const|additionalProperties|anyOf)"|"type":\[/,
    );
  });
});
