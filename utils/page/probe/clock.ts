/** In ticks. A busy machine paints late, and a frame that is out of sight never does. */
const PAINT_PATIENCE = { expected: 60, unexpected: 4 };

/** Ways to wait that work in a hidden tab, where timers crawl and no frame is painted. */
export class Clock {
  private readonly waiting: (() => void)[] = [];
  private expectsPaint = window === window.top;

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

  /** Resolves after the next frame's observers have run. */
  async nextFrame(): Promise<void> {
    if (!document.hidden) {
      const patience = this.expectsPaint ? PAINT_PATIENCE.expected : PAINT_PATIENCE.unexpected;
      this.expectsPaint = false;
      const painted = intersectionsReported().then(() => {
        this.expectsPaint = true;
      });
      await Promise.race([painted, this.ticks(patience)]);
    }
    await this.nextTask();
  }

  private async ticks(count: number): Promise<void> {
    for (let tick = 0; tick < count; tick++) await this.nextTick();
  }
}

/** The last thing that a frame sets off. A new observer is told once, in the same task as the page's own. */
function intersectionsReported(): Promise<void> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(() => {
      observer.disconnect();
      resolve();
    });
    observer.observe(document.documentElement);
  });
}
