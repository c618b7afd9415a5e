import { defineTool } from '../actions/context';
import { readBack } from '../actions/read-back';
import { EVERY_ROLE, planRead } from '../agent/tool';
import { msg } from '../i18n/messages';
import { quoted } from '../i18n/quote';
import { ignore, sleep, unlessAborted, within } from '../lib/waiting';
import { z } from '../lib/zod';
import { TOP_FRAME } from '../tabs/page-calls';
import { whereIsText } from '../tabs/reading/find';
import type { Workspace } from '../tabs/workspace';

const MAX_SECONDS = 60;
const SECONDS_FOR_TEXT = 10;
const LOOK_INTERVAL_MS = 100;

export const wait = defineTool({
  name: 'wait',
  description: 'Wait until text appears, or for some seconds. Actions already wait for what they start.',
  parameters: z.object({
    text: z.string().max(500).optional(),
    seconds: z.number().min(0).max(MAX_SECONDS).optional(),
  }),
  roles: EVERY_ROLE,
  onlyReads: true,
  label: ({ text }) => (text ? msg('stepWaitFor', quoted(text)) : msg('stepWait')),
  routineSteps: ({ text, seconds }) => [{ type: 'wait', text, seconds }],
  plan: planRead(async ({ text, seconds: asked }, context, call) => {
    const { signal } = call;
    const { workspace } = context;
    const seconds = asked ?? (text ? SECONDS_FOR_TEXT : 1);
    const { navigation } = workspace.tab;
    const { turn } = navigation;
    const { found, place } = await watch(workspace, text, Date.now() + seconds * 1000, signal);
    await unlessAborted(signal, workspace.tabEvents.holds.decided());
    const absence = `did not appear in ${seconds} s${place ? ', other than in a field or an editor that held it already' : ''}`;
    const sighting = `${JSON.stringify(text)} ${found ? 'is on the page' : absence}.`;
    call.details.push({ kind: 'hint', text: text ? sighting : `Waited ${seconds} s.` });
    const outcome = await readBack(context, call, { load: navigation.since(turn, TOP_FRAME) });
    return { ...outcome, failed: outcome.failed || (Boolean(text) && !found) };
  }),
});

/** `found` as soon as the page has `text`, or it comes into a field. */
async function watch(workspace: Workspace, text: string | undefined, deadline: number, signal: AbortSignal) {
  for (let wasAbsent = false; ; ) {
    const left = deadline - Date.now();
    // A page that is between documents is looked at again.
    const looking = Promise.all([
      text ? whereIsText(workspace, text).catch(ignore) : undefined,
      within(LOOK_INTERVAL_MS, workspace.call(TOP_FRAME, 'draw', {}).catch(ignore)),
    ]);
    const [place] = await unlessAborted(signal, looking);
    const found: boolean = place === 'page' || (place === 'field' && wasAbsent);
    if (found || left <= 0) return { found, place };
    wasAbsent = !place;
    await sleep(Math.min(LOOK_INTERVAL_MS, deadline - Date.now()));
  }
}
