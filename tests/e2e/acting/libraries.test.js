import { beforeAll, expect, test } from 'vitest';
import { inEachBrowser } from '../../support/index.js';
import { CASES } from '../../widgets/cases.js';
import { installLibraries, routesOf } from '../../widgets/serve.js';
import { NOTE, startHands } from './hands.js';

beforeAll(installLibraries, 600_000);

inEachBrowser('real libraries', (errand) => {
  async function check({ url, act, state, failures = 0 }, hidden) {
    const [app, widget = ''] = url.split('?');
    const site = await errand.serve(await routesOf(app));
    const hands = await startHands(errand, site.url(`/?${widget}`), {
      hidden,
      ready: 'window.appState',
      files: [NOTE],
    });
    await act(hands);
    const transcript = hands.run
      .eventsOf('call_result')
      .map(({ text }) => text)
      .join('\n');
    // No polling: an action's result must not come before its effect.
    expect(JSON.parse(await hands.page.evaluate('JSON.stringify(appState())')), transcript).toEqual(state);
    expect(hands.failures(), transcript).toHaveLength(failures);
  }

  for (const [name, testCase] of Object.entries(CASES)) {
    test(name, () => check(testCase, false));
    if (testCase.hidden) test(`${name}, in a hidden tab`, () => check(testCase, true));
  }
});
