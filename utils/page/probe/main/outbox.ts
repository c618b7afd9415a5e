import { reportingErrors } from './errors';

type Step = () => void;

/** Keeps what is sent on one connection in order while some of it waits for a decision. */
export class Outbox {
  private readonly queue: { step?: Step }[] = [];

  get isEmpty(): boolean {
    return this.queue.length === 0;
  }

  /** Runs `step` in its turn, or out of turn once it has waited for `patienceMs`. */
  add(step: Step, patienceMs?: number): void {
    if (this.isEmpty) {
      step();
      return;
    }
    const place = { step };
    this.queue.push(place);
    if (patienceMs === undefined) return;
    AbortSignal.timeout(patienceMs).addEventListener('abort', () => {
      const index = this.queue.indexOf(place);
      if (index >= 0) this.queue.splice(index, 1)[0]?.step?.();
    });
  }

  /** Keeps a place, and gives the function that fills it. */
  reserve(): (step: Step) => void {
    const place: { step?: Step } = {};
    this.queue.push(place);
    return (step) => {
      place.step = step;
      while (this.queue[0]?.step) reportingErrors(() => this.queue.shift()?.step?.());
    };
  }
}
