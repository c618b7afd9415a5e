import { expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';

inEachBrowser('the marker', (errand) => {
  test('is on the control that was last acted on, and goes with the run', async () => {
    const site = await errand.serve('<style>* { outline: 0 }</style><input aria-label=City><button>Next</button>');
    const run = await errand.start(site.url());
    const marked = () =>
      run.page.$$eval('body *', (all) =>
        all.filter((each) => getComputedStyle(each).outlineStyle === 'solid').map(({ localName }) => localName),
      );
    const html = await run.page.content();
    await run.call('fill', { fields: [{ ref: run.ref('textbox', 'City'), value: 'Oslo' }] });
    expect(await marked()).toEqual(['input']);
    await run.call('click', { ref: run.ref('button', 'Next') });
    expect(await marked()).toEqual(['button']);
    await run.finish();
    await expect.poll(marked).toEqual([]);
    expect(await run.page.content()).toBe(html);
  });
});
