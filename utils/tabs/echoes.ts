// Firefox moves a navigation to another process once it has been answered. Both processes announce it, the old one
// then calls it aborted, and their reports come in any order, even after the new page has loaded.
// The network's reports come once and in order, so they tell which of the others to ignore.
import { withoutFragment } from '../lib/addresses';

/** Each frame's latest request for a document. */
export class Echoes {
  private readonly requests = new Map<number, { id: string; urls: string[] }>();

  /** False for a redirect of the request that is known. */
  noteRequest(frameId: number, id: string, url: string): boolean {
    const known = this.requests.get(frameId);
    const earlier = known?.id === id ? known.urls : [];
    this.requests.set(frameId, { id, urls: [...earlier, withoutFragment(url)] });
    return earlier.length === 0;
  }

  /** Whether a report is of a navigation that the network has told of. */
  includes({ frameId, url }: { frameId: number; url: string }): boolean {
    return this.requests.get(frameId)?.urls.includes(withoutFragment(url)) ?? false;
  }
}
