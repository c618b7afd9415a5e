import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { BROWSERS } from '../../support/index.js';
import { withLastingProfile } from '../routines/lasting-profile.js';

test.each(BROWSERS)('after %s restarts, the run is offered and goes on only when the user says so', async (name) => {
  const { errand, reopen } = await withLastingProfile(name);
  const site = await errand.serve({
    '/': () => sleep(500, '<form method=post action=/sent><button>Send</button></form>'),
  });
  const before = await errand.start(site.url());
  await before.call('click', { ref: before.ref('button', 'Send') });

  errand.runs.pop().conversation.close();
  await errand.engine.close();
  // A closing browser may lose the tab first, and tell the model so.
  const asked = errand.model.requests.length;
  await reopen();
  const after = errand.follow(before.conversation.id, { task: before.task });
  await after.until(() => after.cards.length === 2);
  expect(after.conversation.openCards).toMatchObject([{ card: { kind: 'handover', cause: 'restart' } }]);
  expect(errand.model.requests).toHaveLength(asked);

  await after.approve();
  expect(after.view).toContain('button "Send"');
  await after.call('click', { ref: after.ref('button', 'Send') });
  await after.approve();
  expect(site.writes).toHaveLength(1);
});
