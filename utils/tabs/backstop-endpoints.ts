import { endpointOf } from '../lib/addresses';

const MAX_ENDPOINTS = 50;

/** The endpoints of a tab that the backstop leaves alone, since they only read or are called whatever the agent does. */
export class ExemptEndpoints {
  private readonly excused = new Set<string>();
  private readonly presumed = new Set<string>();
  private readonly sighted = new Set<string>();

  get all(): string[] {
    return [...this.excused, ...this.presumed];
  }

  has(url: string): boolean {
    return this.all.includes(endpointOf(url));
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

  /** One write between actions may be the user's. Two are a habit. */
  noteWrite(url: string): void {
    if (this.sighted.has(endpointOf(url))) this.excuse(url);
    else if (this.sighted.size < MAX_ENDPOINTS) this.sighted.add(endpointOf(url));
  }
}
