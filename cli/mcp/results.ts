import { writeFile } from 'node:fs/promises';
import type { CallToolResult } from '@modelcontextprotocol/server';
import { asUntrusted, inputOf } from '../../utils/agent/transcript';
import { latestVersions } from '../../utils/journal/attachments';
import { eventsOf } from '../../utils/journal/runs';
import { messageOf } from '../../utils/lib/failure';
import type { BlobRef } from '../../utils/protocol/blobs';
import { type Ending, type EventOf, type JournalEvent, MAIN_AGENT } from '../../utils/protocol/events';
import type { Client } from '../clients/client';
import { addFile } from '../common/files';
import { describeShortfall } from '../task/describe';

export const textResult = (text: string, isError = false): CallToolResult => ({
  content: [{ type: 'text', text }],
  isError,
});

const notKept = ({ name }: BlobRef) =>
  `Not saved: the user does not get ${JSON.stringify(name)} after all, since this server was started without --out FOLDER.`;

/** Turns what a journal has gained into a tool's result. */
export class Results {
  /** Where each file was saved, by its id. */
  readonly #paths = new Map<string, string>();
  /** By conversation, how many of its events the client has been told of. */
  readonly #told = new Map<string, number>();

  constructor(
    private readonly client: Client,
    private readonly out: string | undefined,
    /** Whether the user can get a file from the panel. */
    private readonly hasPanel: boolean,
  ) {}

  /** Also tells what came before the result and is still news to the client. */
  async ofCall(result: EventOf<'call_result'>, events: JournalEvent[], isUntrusted = false): Promise<CallToolResult> {
    const { conversation, seq, text, url, status, images = [], navigated } = result;
    const news = events.slice(this.#told.get(conversation), seq + 1);
    this.#told.set(conversation, seq + 1);
    // A view from before the call is no use once its page has gone.
    const heard = news.filter((event) => !(navigated && event.type === 'note' && event.source === 'page'));
    const isFromPage = url || (status === 'ok' && isUntrusted);
    const lines = [...messagesIn(heard), isFromPage ? asUntrusted(text) : text, ...(await this.#save(news))];
    const pictures = await Promise.all(images.map(({ id }) => this.client.request('getFile', { id })));
    return {
      content: [
        { type: 'text', text: lines.join('\n') },
        ...pictures.map(({ base64, type }) => ({ type: 'image', data: base64, mimeType: type }) as const),
      ],
      isError: status !== 'ok',
    };
  }

  async ofRun(ending: Ending, events: JournalEvent[]): Promise<CallToolResult> {
    const shortfall = describeShortfall(ending);
    const answer = 'answer' in ending && asUntrusted(ending.answer);
    const lines = [answer, shortfall && asUntrusted(shortfall), ...(await this.#save(events))];
    return textResult(lines.filter(Boolean).join('\n'), shortfall !== undefined);
  }

  async #save(events: JournalEvent[]): Promise<string[]> {
    const { out } = this;
    const files = eventsOf(events, 'call_result').flatMap(({ files = [] }) => files);
    const byId = new Map(files.map((file) => [file.id, file]));
    if (!out) return this.hasPanel ? [] : latestVersions([...byId.values()]).map(notKept);
    const earlierPathOf = ({ replaces = '' }: BlobRef): string | undefined => {
      const replaced = byId.get(replaces);
      return this.#paths.get(replaces) ?? (replaced && earlierPathOf(replaced));
    };
    const lines: string[] = [];
    for (const file of latestVersions([...byId.values()]).filter(({ id }) => !this.#paths.has(id))) {
      // The step itself has happened, and its result must still be told.
      lines.push(await this.#write(file, out, earlierPathOf(file)).catch((error) => `Not saved: ${messageOf(error)}`));
    }
    return lines;
  }

  /** A table that has grown takes the place of its earlier version. */
  async #write({ id, name }: BlobRef, out: string, earlier: string | undefined): Promise<string> {
    const bytes = Buffer.from((await this.client.request('getFile', { id })).base64, 'base64');
    if (earlier) await writeFile(earlier, bytes);
    const path = earlier ?? (await addFile(out, name, bytes));
    this.#paths.set(id, path);
    return `Saved ${path}`;
  }
}

/** What Errand and the user have said to the client. The message that opens a run is only the client's own name. */
function messagesIn(events: JournalEvent[]): string[] {
  return events.flatMap((event, index) => {
    if (event.agent !== MAIN_AGENT || events[index - 1]?.type === 'client_started') return [];
    const text = inputOf(event);
    return event.type === 'user_message' ? `(The user wrote in Errand's panel: ${text})` : (text ?? []);
  });
}
