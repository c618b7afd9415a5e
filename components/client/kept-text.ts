import { type Signal, signal } from '@preact/signals';
import browser from 'webextension-polyfill';
import { ignore } from '../../utils/lib/waiting';
import { z } from '../../utils/lib/zod';

/** Text that outlasts the panel. It is kept in memory until the browser closes, since it may hold a password. */
export class KeptText {
  readonly text: Signal<string> = signal('');
  readonly restored: Promise<void>;

  constructor(private readonly key: string) {
    this.restored = this.restore();
  }

  /** Keeps something else than what is shown, until that next changes. */
  keep(text: string): void {
    const { session } = browser.storage;
    // Text too large for the store is also too long to be sent.
    (text ? session.set({ [this.key]: text }) : session.remove(this.key)).catch(ignore);
  }

  private async restore(): Promise<void> {
    const stored = await browser.storage.session.get(this.key);
    this.text.value = z.string().catch('').parse(stored[this.key]) + this.text.value;
    this.text.subscribe((text) => this.keep(text));
  }
}
