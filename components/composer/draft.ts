import { signal } from '@preact/signals';
import { Failure } from '../../utils/lib/failure';
import { MAX_FILE_BYTES, MAX_FILES } from '../../utils/protocol/blobs';
import { MAX_MESSAGE_LENGTH } from '../../utils/protocol/cards';
import { sendCommand } from '../client/commands';
import { encodeFile } from '../client/files';
import { KeptText } from '../client/kept-text';
import type { OwnWindow, Tab } from '../client/window';
import { formatSize } from '../format';
import { t } from '../i18n';
import { keepAttachments } from './keep-attachments';

/** All of a message's files cross at once, and Chrome refuses a message of more than 64 MiB. */
const MAX_TOTAL_BYTES = 40_000_000;

/** What the user has put into the task box and not yet sent. */
export class Draft extends KeptText {
  readonly files = signal<File[]>([]);
  readonly tabs = signal<Tab[]>([]);
  /** The names of files that were not kept while the panel was closed. */
  readonly lostFiles = signal<string[]>([]);
  /** The user wants the follow-up done in the tab in front, and not in the conversation's own. */
  readonly movesHere = signal(false);

  constructor(key: string) {
    super(key);
    void keepAttachments(`${key}:attachments`, this);
  }

  attachFiles(added: File[]): void {
    const files = [...this.files.value, ...added];
    const tooLarge = added.find(({ size }) => size > MAX_FILE_BYTES);
    if (tooLarge) throw new Failure(t('errorFileSize', tooLarge.name, formatSize(MAX_FILE_BYTES)));
    const totalBytes = files.reduce((total, { size }) => total + size, 0);
    if (files.length > MAX_FILES || totalBytes > MAX_TOTAL_BYTES) {
      throw new Failure(t('errorFileCount', MAX_FILES, formatSize(MAX_TOTAL_BYTES)));
    }
    this.files.value = files;
    this.lostFiles.value = this.lostFiles.value.filter((lost) => added.every(({ name }) => name !== lost));
  }

  /** Without `conversation`, starts one. What is refused stays in the draft. */
  async send(own: OwnWindow, conversation: string | undefined): Promise<void> {
    const [text, files, tabs] = [this.text.value, this.files.value, this.tabs.value];
    if (text.length > MAX_MESSAGE_LENGTH) throw new Failure(t('errorTooLong', text.length, MAX_MESSAGE_LENGTH));
    const staysPut = conversation !== undefined && !this.movesHere.value;
    const tab = (staysPut && own.conversationTab.value) || own.activeTab.value;
    if (!tab) throw new Failure(t('errorNoTab'));
    const encoded = await Promise.all(files.map(encodeFile));
    const attachedTabs = tabs.map(({ id }) => id);
    // The quick-task box may be closed before it hears that the message went.
    this.keep('');
    await sendCommand('send', { conversation, tabId: tab.id, text, files: encoded, attachedTabs }).catch((error) => {
      this.keep(this.text.value);
      throw error;
    });
    this.movesHere.value = false;
    this.lostFiles.value = [];
    this.files.value = this.files.value.filter((file) => !files.includes(file));
    this.tabs.value = this.tabs.value.filter((attached) => !tabs.includes(attached));
    // What was typed while the message was on its way stays.
    if (this.text.value.startsWith(text)) this.text.value = this.text.value.slice(text.length);
  }
}
