import { entrySchema, eventSchema, type JournalEvent } from '../../protocol/events';
import type { Secret } from '../../protocol/settings';
import { asSecrets, passwordsIn } from '../../safety/secrets/in-messages';
import { maskFields, secretMask } from '../../safety/secrets/mask';
import { siteOf } from '../../safety/sites/sites';
import type { Store } from '../../store';

const SHORTEST = 4;

/** Passwords that turned up in one conversation. They are masked like saved secrets, and kept in memory alone. */
export class Passwords {
  private readonly found: Secret[] = [];

  constructor(
    private readonly events: readonly JournalEvent[],
    private readonly store: Pick<Store, 'conversations' | 'secrets'>,
  ) {}

  /** With the saved secrets. */
  get all(): Secret[] {
    return [...this.store.secrets.current, ...this.found];
  }

  /** Call it before the text is stored. Gives the names of the passwords that are new. */
  noteIn(text: string, pageUrl: string): string[] {
    const secrets = asSecrets(passwordsIn(text), siteOf(pageUrl), this.all);
    this.found.push(...secrets);
    return [...new Set(secrets.map(({ name }) => name))];
  }

  /** Takes a value out of the stored events. Those in memory stay, since the model's transcript must not change. */
  async conceal(value: string, pageUrl: string): Promise<void> {
    const secrets =
      value.length < SHORTEST || value.includes('{{') ? [] : asSecrets([value], siteOf(pageUrl), this.all);
    if (secrets.length === 0) return;
    this.found.push(...secrets);
    const mask = secretMask(this.found);
    const changed = this.events.flatMap((event) => {
      const masked = maskFields(entrySchema, this.toStore(event), mask);
      return masked === event ? [] : eventSchema.parse({ ...masked, masked: true });
    });
    await this.store.conversations.rewrite(changed, mask);
  }

  /** A provider's own copy of a reply is signed, so it cannot be masked. */
  toStore(event: JournalEvent): JournalEvent {
    if (event.type !== 'reply' || !event.opaque || this.found.length === 0) return event;
    const opaque = JSON.stringify(event.opaque);
    return secretMask(this.found)(opaque) === opaque ? event : { ...event, opaque: undefined };
  }
}
