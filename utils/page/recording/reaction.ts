/** Watches for the first change of the document from now on. */
export class Reaction {
  private hasChanged = false;
  private listener: (() => void) | undefined;
  private readonly observer = new MutationObserver(() => {
    this.hasChanged = true;
    this.observer.disconnect();
    if (this.listener) this.endIn(0);
  });

  constructor() {
    this.observer.observe(document, { childList: true, subtree: true, attributes: true, characterData: true });
  }

  /** Calls `listener` once, if the document has changed, or does within that time and before `end`. */
  within(ms: number, listener: () => void): void {
    this.listener = listener;
    this.endIn(this.hasChanged ? 0 : ms);
  }

  end(): void {
    const { listener } = this;
    this.hasChanged ||= this.observer.takeRecords().length > 0;
    this.observer.disconnect();
    this.listener = undefined;
    if (this.hasChanged) listener?.();
  }

  private endIn(ms: number): void {
    setTimeout(() => this.end(), ms);
  }
}
