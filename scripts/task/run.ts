import { setMaxListeners } from 'node:events';
import { Failure } from '../../utils/protocol/failure';
import { Conversation } from '../browser/conversation';
import type { Remote } from '../browser/remote';
import { Tabs } from '../browser/tabs';
import { oneLine } from '../cli/printable';
import { answerCards } from './cards';
import type { Errand } from './errands';
import type { TaskOptions } from './options';
import { printJson, printPlain } from './output';
import { Terminal } from './terminal';

/** Does the errands in turn, and tells whether every one finished. */
export async function runErrands(remote: Remote, options: TaskOptions, interrupted: AbortSignal): Promise<boolean> {
  await remote.command('saveSettings', { changes: { limits: options.limits } });
  await remote.command('saveProfile', options.model);
  const tabs = await Tabs.from(remote.page);
  const answerer = { approve: options.approve, terminal: Terminal.ifPresent() };
  const print = options.json ? printJson : printPlain;
  // Every task that is still winding down listens for it.
  setMaxListeners(0, interrupted);
  const windingDown: Promise<unknown>[] = [];

  async function run({ url, task }: Errand): Promise<boolean> {
    const tabId = await tabs.open(url);
    interrupted.throwIfAborted();
    const started = await remote.command('send', { tabId, text: task, allowedSites: options.allowedSites });
    const conversation = new Conversation(remote, started.conversation);
    conversation.on('event', (event) => print(event, conversation.events));
    answerCards(conversation, answerer);
    windingDown.push(Promise.allSettled([outlast(conversation, interrupted).then(() => tabs.close(tabId))]));
    const { reason } = await conversation.until(() => conversation.ending);
    return reason === 'finished' || reason === 'replied';
  }

  let allFinished = true;
  for (const errand of options.errands) {
    if (interrupted.aborted || !remote.page.browser().connected) return false;
    if (!(await run(errand).catch(reportFailure))) allFinished = false;
  }
  await Promise.all(windingDown);
  return allFinished;
}

/** Follows a conversation past its ending, for as long as a write that it caused can still raise a card. */
async function outlast(conversation: Conversation, interrupted: AbortSignal): Promise<void> {
  const stop = () => conversation.stop().catch(() => {});
  if (interrupted.aborted) await stop();
  interrupted.addEventListener('abort', stop);
  try {
    await conversation.until(() => conversation.ending && !conversation.live.busy);
  } finally {
    interrupted.removeEventListener('abort', stop);
    conversation.close();
  }
}

function reportFailure(error: unknown): false {
  if (!(error instanceof Failure)) throw error;
  console.error(`Failed: ${oneLine(error.message)}`);
  return false;
}
