import { expect, test } from 'vitest';
import { documentOf, whereaboutsOf } from '../../../utils/journal/whereabouts';
import { move } from '../safety/facts.js';

test.each([
  ['https://a.test/p/12', 'https://a.test/p/12'],
  ['https://a.test/p/notes', 'https://a.test/p/notes'],
  ['https://a.test/p/12', 'https://a.test'],
])("an autosave's card shows %s once, after typing at %s", (url, typedAt) => {
  const typing = move('Text', { url: typedAt, role: 'textbox', gesture: 'edit' });
  const card = { isAutosave: true, intent: { kind: 'request', url }, cause: [typing] };
  expect([documentOf(card), ...whereaboutsOf(typing)].filter(Boolean)).toEqual([url]);
});
