// `--connect`: jobs run in the user's own browser, with its model and settings, and its cards are answered there.

import { UserFailure } from '../../utils/i18n/messages';
import { ROWS_PER_PART } from '../../utils/protocol/batches';
import type { Ending, JournalEvent } from '../../utils/protocol/events';
import { planBatch } from '../../utils/routines/batches/plan';
import { Client } from '../clients/client';
import { linksToRunningBrowser } from '../clients/socket-link';
import { WrongCall } from '../common/flags';
import type { FollowedConversation } from '../common/followed-conversation';
import { oneLine } from '../common/printable';
import { followBatch } from './batch';
import { deliverFiles } from './deliver';
import { describeCard } from './describe';
import type { Flags } from './flags';
import type { TaskOptions } from './options';
import type { Printer } from './output';
import { launchOf } from './routine';
import type { Job } from './runner';

const IN_PANEL = "Answer in Errand's panel.";
const TOO_LONG = `With --connect a batch may have ${ROWS_PER_PART} rows. Start a longer one in the panel.`;

/** The other flags choose what, in the user's own browser, is theirs to choose in Errand. */
const ALLOWED_FLAGS = 'connect url tasks routine input csv column all-rows attach out browser json'.split(' ');

export function connectionOf({ browser }: Flags, given: string[]): TaskOptions['connect'] {
  const misplaced = given.find((name) => !ALLOWED_FLAGS.includes(name));
  if (misplaced)
    throw new WrongCall(`--${misplaced} does not go with --connect. In your own browser, that is done in Errand.`);
  return { browser: given.includes('browser') ? browser : undefined };
}

/** Does the jobs in turn. Tells whether all of them finished. */
export async function runConnected(options: TaskOptions, print: Printer, interrupted: AbortSignal): Promise<boolean> {
  const { jobs, connect, out, files } = options;
  const openLink = linksToRunningBrowser(connect?.browser, interrupted);
  const client = new Client('errand task', openLink, () =>
    console.error(`Errand asks whether to let us in. ${IN_PANEL}`),
  );

  async function start(job: Job): Promise<{ conversation: string }> {
    if (!('routine' in job)) return client.request('startTask', { ...job, files }, interrupted);
    const { routine, inputs, batch } = job;
    // A longer batch goes on in conversations that are not ours to follow.
    if (batch && planBatch(batch.table, routine.inputs, inputs ?? {}, batch.choices).later > 0)
      throw new WrongCall(TOO_LONG);
    return client.request('startRoutine', launchOf(job), interrupted);
  }

  async function follow(id: string): Promise<FollowedConversation> {
    const conversation = await client.follow(id);
    conversation.on('event', (event) => {
      print(event, conversation.events);
      if (event.type === 'card_raised') console.error(`${describeCard(event.card)}\n    ${IN_PANEL}`);
    });
    return conversation;
  }

  const deliver = (events: JournalEvent[]) => deliverFiles(events, out, (id) => client.request('getFile', { id }));

  async function run(job: Job): Promise<Ending | undefined> {
    const { conversation: id } = await start(job);
    if ('routine' in job && job.batch) {
      // Leaving would end the batch too, but we would not hear how its last row went.
      const cancel = () => client.cancel().catch(() => {});
      if (interrupted.aborted) void cancel();
      interrupted.addEventListener('abort', cancel);
      const continueBatch = () => Promise.reject(new WrongCall(TOO_LONG));
      const follower = { interrupted, follow, continueBatch, deliverFiles: deliver, out };
      return (await followBatch(id, job.routine, job.batch, follower)).ending;
    }
    const conversation = await follow(id);
    // A write that the page sends after the ending would be dropped if we left before it.
    const ending = await conversation.until(() => !conversation.live.busy && conversation.ending, interrupted);
    await deliver(conversation.events);
    return ending;
  }

  try {
    let finished = 0;
    for (const job of jobs) {
      const ending = await run(job).catch((error) => {
        // The extension refused this one job. Anything else would befall the next one too.
        if (!(error instanceof UserFailure)) throw error;
        console.error(`Failed: ${oneLine(error.message)}`);
      });
      if (ending?.reason === 'stopped') break;
      if (ending && 'answer' in ending) finished++;
    }
    return finished === jobs.length;
  } finally {
    await client.close();
  }
}
