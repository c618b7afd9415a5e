import { expect, test } from 'vitest';
import config from '../../../wxt.config';
import { explainedPermissions, permissionsIn, sectionOf } from '../../release/manual.js';

test.each(['chrome', 'firefox'])('the privacy page explains exactly the permissions asked for in %s', (browser) => {
  expect(permissionsIn(config.manifest({ browser }))).toEqual(explainedPermissions(browser));
});

test('the privacy page names the kinds of data that Firefox is told about', () => {
  const { gecko } = config.manifest({ browser: 'firefox' }).browser_specific_settings;
  const [, sentence] = sectionOf('privacy.md', 'What leaves the browser').split('Firefox');
  const named = [...sentence.matchAll(/`(\w+)`/g)].map(([, kind]) => kind);
  expect(named).toEqual(gecko.data_collection_permissions.required);
});
