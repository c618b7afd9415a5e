import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser as WebExtension } from 'webextension-polyfill';
import { Failure } from '../../utils/lib/failure';
import type { SentFile } from '../../utils/protocol/blobs';
import type { JournalEvent } from '../../utils/protocol/events';
import { Conversation } from '../browser/conversation';
import type { Remote } from '../browser/remote';
import { Tabs } from '../browser/tabs';
import type { FollowedConversation } from '../common/followed-conversation';
import { oneLine } from '../common/printable';
import { followBatch } from './batch';
import { type Answerer, answerCards } from './cards';
import { deliverFiles } from './deliver';
import type { Errand } from './errands';
import type { Printer } from './output';
import { launchOf, type Replay } from './routine';

/** Exists where the functions given to `evaluate` run. */
declare const chrome: WebExtension;

/** Time for a page's last requests to leave, before its tab and the browser go. */
const PARTING_MS = 1000;

export type Job = Errand | Replay;

export interface RunnerOptions {
  answerer: Answerer;
  print: Printer;
  allowedSites?: string[];
  /** The folder for files that a run hands over. */
  out?: string;
  /** Attached to each task. */
  files?: SentFile[];
}

/** Runs jobs in one browser, each as a new conversation in a new tab. */
export class Runner {
  readonly #windingDown: Promise<unknown>[] = [];
  #tabs: Tabs | undefined;

  constructor(
    private readonly remote: Remote,
    private readonly options: RunnerOptions,
    private readonly interrupted: AbortSignal,
  ) {
    // Every job that is still winding down listens for it.
    setMaxListeners(0, interrupted);
  }

  /** Does the jobs in turn. Gives the conversations of those that finished. */
  async runAll(jobs: Job[]): Promise<FollowedConversation[]> {
    const finished: FollowedConversation[] = [];
    for (const job of jobs) {
      if (this.interrupted.aborted || !this.remote.page.browser().connected) break;
      try {
        const conversation = await this.#run(job);
        if (conversation.ending && 'answer' in conversation.ending) finished.push(conversation);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        console.error(`Failed: ${oneLine(error.message)}`);
      }
    }
    await Promise.all(this.#windingDown);
    return finished;
  }

  async #run(job: Job): Promise<FollowedConversation> {
    const { id, closeTab } = await this.#start(job);
    if ('routine' in job && job.batch) {
      const { remote, interrupted, options } = this;
      const follow = (part: string) => this.#follow(part);
      const deliverFiles = (events: JournalEvent[]) => this.#deliverFiles(events);
      const continueBatch = (conversation: string) => remote.command('continueBatch', { conversation });
      const follower = { interrupted, follow, continueBatch, deliverFiles, out: options.out };
      return followBatch(id, job.routine, job.batch, follower);
    }
    const conversation = this.#follow(id, closeTab);
    await conversation.until(() => conversation.ending);
    await this.#deliverFiles(conversation.events);
    return conversation;
  }

  #follow(id: string, closeTab?: (conversation: Conversation) => Promise<void>): Conversation {
    const conversation = new Conversation(this.remote, id);
    conversation.on('event', (event) => this.options.print(event, conversation.events));
    answerCards(conversation, this.options.answerer);
    this.#windingDown.push(Promise.allSettled([this.#outlast(conversation).then(() => closeTab?.(conversation))]));
    return conversation;
  }

  async #start(job: Job): Promise<{ id: string; closeTab?: (conversation: Conversation) => Promise<void> }> {
    const { allowedSites, files } = this.options;
    if ('routine' in job) {
      const started = await this.remote.command('runRoutine', { ...launchOf(job), files, allowedSites });
      return { id: started.conversation };
    }
    this.#tabs ??= await Tabs.from(this.remote.page);
    const tabs = this.#tabs;
    // Chrome cannot hold the requests of a page that saved `fetch` before the probe came. It can only block them.
    await this.remote.command('expectPage', { url: job.url });
    const tabId = await tabs.open(job.url);
    this.interrupted.throwIfAborted();
    const started = await this.remote.command('send', { tabId, text: job.task, files, allowedSites });
    return { id: started.conversation, closeTab: (conversation) => this.#close(tabs, tabId, conversation) };
  }

  /** A page may send what was approved only as it goes. Firefox loses that if the tab is closed outright. */
  async #close(tabs: Tabs, tabId: number, { events }: Conversation): Promise<void> {
    const mayOweWrite = events.some((event) => event.type === 'call_decided' && event.risk === 'destructive');
    if (mayOweWrite && !this.interrupted.aborted) {
      await this.remote.page.evaluate(async (id) => {
        await chrome.tabs.update(id, { url: 'about:blank' }).catch(() => {});
      }, tabId);
      await sleep(PARTING_MS);
    }
    await tabs.close(tabId);
  }

  /** Follows a conversation past its ending, for as long as a write that it caused can still raise a card. */
  async #outlast(conversation: Conversation): Promise<void> {
    const stop = () => conversation.stop().catch(() => {});
    if (this.interrupted.aborted) await stop();
    this.interrupted.addEventListener('abort', stop);
    try {
      await conversation.until(() => conversation.ending && !conversation.live.busy);
    } finally {
      this.interrupted.removeEventListener('abort', stop);
      conversation.close();
    }
  }

  #deliverFiles(events: JournalEvent[]): Promise<void> {
    return deliverFiles(events, this.options.out, (id) => this.remote.command('getBlob', { id }));
  }
}
