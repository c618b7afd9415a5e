import type { Model } from '../../agent/model';
import type { Store } from '../../store';
import type { Conversation } from '../conversations/conversation';
import { connectProfile, findProfile } from '../profiles';

/** Connects a run's models, and tells the panel which one does the task and which one is awaited. */
export class RunModels {
  private readonly awaited: string[] = [];

  constructor(
    private readonly store: Store,
    private readonly conversation: Conversation,
    private readonly signal: AbortSignal,
  ) {}

  async connectActive(): Promise<Model> {
    const { id, name, model } = findProfile(this.store, this.store.settings.current.activeProfile);
    this.conversation.setLive({ profile: { id, name, model } });
    return this.connect(id);
  }

  async connect(id: string | undefined): Promise<Model> {
    const { model: name } = findProfile(this.store, id);
    const model = await this.inSight(name, connectProfile(this.store, id));
    const reply = model.reply.bind(model);
    // In place, since a model corrects its own window as it learns.
    model.reply = (...request) => this.inSight(name, reply(...request));
    return model;
  }

  private async inSight<Value>(name: string, answer: Promise<Value>): Promise<Value> {
    this.awaited.push(name);
    this.tell();
    try {
      return await answer;
    } finally {
      this.awaited.splice(this.awaited.indexOf(name), 1);
      this.tell();
    }
  }

  /** A request may outlast its run, and the next run's news must not be overwritten. */
  private tell(): void {
    if (!this.signal.aborted) this.conversation.setLive({ asking: this.awaited[0] });
  }
}
