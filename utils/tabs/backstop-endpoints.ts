import { endpointOf } from '../lib/addresses';

const MAX_ENDPOINTS = 50;
const MAX_SIZES = 20;
/** Two polls differ by a counter or a time. A change takes more room. */
const SIZE_SLACK = 8;

/** The endpoints of a tab that the backstop leaves alone, since they only read or are called whatever the agent does. */
export class ExemptEndpoints {
  private readonly excused = new Set<string>();
  private readonly presumed = new Set<string>();
  /** The sizes of the writes that each was sent between actions. One may be the user's. Two are a habit. */
  private readonly sighted = new Map<string, number[]>();

  get harmless(): string[] {
    return [...this.excused, ...this.presumed];
  }

  get habitual(): string[] {
    return [...this.sighted].flatMap(([endpoint, sizes]) => (sizes.length > 1 ? endpoint : []));
  }

  /** Whether a write is like those that the page sends by itself. */
  isUsual(url: string, size: number): boolean {
    const sizes = this.sighted.get(endpointOf(url)) ?? [];
    return sizes.length > 1 && sizes.some((each) => Math.abs(each - size) <= SIZE_SLACK);
  }

  /** False if it was excused already. */
  excuse(url: string): boolean {
    const isNew = !this.excused.has(endpointOf(url));
    if (this.excused.size < MAX_ENDPOINTS) this.excused.add(endpointOf(url));
    return isNew;
  }

  /** What the page was already calling over and over, by a method that is not known. */
  presume(endpoints: string[]): void {
    for (const endpoint of endpoints.slice(0, MAX_ENDPOINTS - this.presumed.size)) this.presumed.add(endpoint);
  }

  /** The page polls this address by reading, so a write to it is no habit. True if it was presumed to be one. */
  noteRead(url: string): boolean {
    return this.presumed.delete(endpointOf(url));
  }

  noteWrite(url: string, size: number): void {
    const sizes = this.sighted.get(endpointOf(url));
    if (sizes || this.sighted.size < MAX_ENDPOINTS)
      this.sighted.set(endpointOf(url), [...(sizes ?? []), size].slice(-MAX_SIZES));
  }
}
