/** Ways to wait that work in a hidden tab, where timers crawl and no frame is painted. */
export class Clock {
  private readonly waiting: (() => void)[] = [];

  /** The background ticks for as long as one of its calls is unanswered. */
  tick(): void {
    for (const wake of this.waiting.splice(0)) wake();
  }

  nextTick(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  nextTask(): Promise<void> {
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve) => {
      port1.onmessage = () => {
        port1.close();
        resolve();
      };
      port2.postMessage(null);
    });
  }

  /** Resolves after the next frame's observers have run. A frame that is out of sight may never be painted. */
  async nextFrame(): Promise<void> {
    if (!document.hidden) {
      const painted = new Promise((resolve) => requestAnimationFrame(resolve));
      await Promise.race([painted, this.ticks(4)]);
    }
    await this.nextTask();
  }

  private async ticks(count: number): Promise<void> {
    for (let tick = 0; tick < count; tick++) await this.nextTick();
  }
}
