import browser from 'webextension-polyfill';
import { IN_PLAIN_WORDS } from '../../i18n/faults';
import { msg, UserFailure } from '../../i18n/messages';
import { clientOf } from '../../journal/runs';
import { encodeFile } from '../../lib/base64';
import { done } from '../../lib/replies';
import { serialQueue } from '../../lib/serial-queue';
import type { Handlers } from '../../protocol/calls';
import { type ClientCommands, type ClientReply, type ClientRequest, clientCommands } from '../../protocol/clients';
import { type Client, filesOf, type JournalEvent } from '../../protocol/events';
import type { Update } from '../../protocol/updates';
import { parseRoutine } from '../../routines/parse';
import { keepFile } from '../../store/blobs';
import { joinGroup } from '../../tabs/groups';
import { BLANK } from '../../tabs/opening';
import type { Conversation } from '../conversations/conversation';
import { findProfile } from '../profiles';
import { Admission } from './admission';
import { CANCELLED, CallConversation, type ClientServices, onceEnded, openClientTab } from './call-conversation';

/** These tell a client nothing of the user's, so it need not be let in first. */
const OPEN_TO_ALL: (keyof ClientCommands)[] = ['getVersion', 'watch', 'cancel'];

export interface SessionOptions {
  client: Client;
  allowedSites: string[];
  onUpdate?(conversation: string, update: Update): void;
}

/** One connection of a client. It reaches only the conversations that it started. */
export class ClientSession {
  readonly client: Client;
  private readonly calls: CallConversation;
  private readonly admission: Admission;
  /** Its tasks and routines, each in a conversation of its own. */
  private readonly started: Conversation[] = [];
  /** The user has stopped one of those, and has not been asked since. */
  private wasStopped = false;
  private readonly unfollow = new Map<string, () => void>();
  private readonly inTurn = serialQueue();

  constructor(
    private readonly services: ClientServices,
    private readonly options: SessionOptions,
  ) {
    this.client = options.client;
    this.calls = new CallConversation(services, options.client, options.allowedSites);
    this.admission = new Admission(options.client, services.store.clients, this.calls);
  }

  handle({ command, params, continues }: ClientRequest): Promise<ClientReply> {
    return this.inTurn(async () => {
      const parsed = clientCommands[command].params.parse(params ?? {}, IN_PLAIN_WORDS);
      if (!OPEN_TO_ALL.includes(command)) {
        if (continues && !this.calls.conversation && this.admission.isAllowed) await this.calls.adopt(continues);
        // What a stopped run has made can still be fetched.
        const wasStopped = this.wasStopped && command !== 'getFile';
        const asking = await this.admission.ask(wasStopped);
        if (wasStopped) this.wasStopped = false;
        if (asking) return { asking };
      }
      const handler = this.handlers()[command] as (params: unknown) => unknown;
      return { value: await handler(parsed) };
    });
  }

  /** Ends all that the client has under way. Its pages stay open. */
  end(): Promise<void> {
    return this.inTurn(async () => {
      this.stopStarted();
      await this.calls.close();
    });
  }

  async close(): Promise<void> {
    await this.end();
    for (const unfollow of this.unfollow.values()) unfollow();
  }

  private handlers(): Handlers<ClientCommands> {
    const { store, routines, runs } = this.services;
    const { client, allowedSites } = this.options;
    return {
      getVersion: () => ({ version: browser.runtime.getManifest().version }),
      watch: ({ conversation }) => done(this.watch(conversation)),
      cancel: async () => {
        this.stopStarted();
        return done(await (this.admission.isAsking ? this.calls.end(CANCELLED) : this.calls.cancel()));
      },
      call: (call) => this.calls.propose(call),
      startTask: async ({ url, task, files: sent }) => {
        findProfile(store, store.settings.current.activeProfile);
        const files = await Promise.all(sent.map((file) => keepFile(store.blobs, file)));
        // The model opens the page, so that the gate judges its address too.
        const text = url === BLANK ? task : `${task}\n\nStart at ${url}`;
        const tabId = await openClientTab(client);
        const request = { tabId, text, files, attachedTabs: [], allowedSites, client, quietly: true };
        return this.keep(await runs.send(request));
      },
      listRoutines: () => ({
        routines: routines.saved.map(({ routine: { name, description, url, inputs } }) => ({
          name,
          description,
          url,
          // A default is the user's own data.
          inputs: inputs.map((input) => ({ name: input.name, isRequired: input.default === undefined })),
        })),
      }),
      startRoutine: async ({ inputs, csv: sent, choices, ...which }) => {
        const routine = 'json' in which ? parseRoutine(which.json) : this.savedRoutine(which.name);
        const csv = sent && (await keepFile(store.blobs, sent));
        const id = await routines.start(routine, { inputs, csv, choices, allowedSites, client });
        const tab = runs.active(id)?.state.current;
        if (tab !== undefined) await joinGroup(tab, []);
        return this.keep(id);
      },
      getFile: async ({ id }) => {
        const files = this.own.flatMap(({ events }) => clientsPartOf(events).flatMap(filesOf));
        if (!files.some((file) => file.id === id)) throw new UserFailure(msg('fileGone'));
        return encodeFile(await store.blobs.get(id));
      },
    };
  }

  private get own(): Conversation[] {
    return [...this.started, ...(this.calls.conversation ? [this.calls.conversation] : [])];
  }

  private savedRoutine(name: string) {
    const saved = this.services.routines.find(name);
    if (!saved) throw new UserFailure(msg('clientNoRoutine', name));
    return saved.routine;
  }

  private async keep(id: string): Promise<{ conversation: string }> {
    const conversation = await this.services.conversations.open(id);
    this.started.push(conversation);
    onceEnded(conversation, ({ reason }) => {
      this.wasStopped ||= reason === 'stopped';
    });
    return { conversation: id };
  }

  private stopStarted(): void {
    for (const run of this.services.runs.busy) {
      if (this.started.includes(run.conversation) && clientOf(run.conversation.events)) run.halt(CANCELLED);
    }
  }

  private watch(id: string): void {
    const conversation = this.own.find((each) => each.id === id);
    if (!conversation) throw new UserFailure(msg('noConversation'));
    const { events, live } = conversation;
    const send = (update: Update) => this.options.onUpdate?.(id, update);
    this.unfollow.get(id)?.();
    const unfollow = conversation.follow((update) => clientOf(events) && send(update));
    this.unfollow.set(id, unfollow);
    send({ type: 'opened', conversation: id, events: clientsPartOf(events), live });
  }
}

/** The user may go on in a client's conversation, in any tab. That part is theirs alone. */
function clientsPartOf(events: JournalEvent[]): JournalEvent[] {
  const taken = events.findIndex((event) => event.type === 'run_started' && !event.client);
  return taken < 0 ? events : events.slice(0, taken);
}
