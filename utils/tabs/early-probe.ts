// Bundles save `fetch` as they load, and a dialog during load would block a later injection. So while a run is
// active, the probe is in new documents before their own scripts are.
import browser from 'webextension-polyfill';
import { ignore, listen } from '../lib/waiting';
import { OWNED_MARK } from '../protocol/probe-marks';
import { TOP_FRAME } from './page-calls';
import { clearSessionRules, type Rule, SessionRules } from './session-rules';

const SCRIPT_PREFIX = 'probe-';
const ARRIVAL_PATIENCE_MS = 30_000;

export class EarlyProbe {
  private readonly rules = new SessionRules();
  private readonly registrations = new Map<string, Promise<string | undefined>>();

  /** Registers the probe for these match patterns too. */
  async cover(patterns: string[]): Promise<void> {
    for (const pattern of patterns) {
      if (!this.registrations.has(pattern)) this.registrations.set(pattern, register(pattern));
    }
    await Promise.all(this.registrations.values());
  }

  /** Marks the documents of these tabs, so that the probe knows from its first line that a run has them. */
  async mark(tabIds: number[]): Promise<void> {
    await this.rules.set(tabIds.map((tabId) => markOf({ tabIds: [tabId] })));
  }

  /** For a run that is about to be given the next page of this host, whose tab is not there yet. */
  async expect(hostname: string): Promise<void> {
    const arrived = new AbortController();
    const signal = AbortSignal.any([arrived.signal, AbortSignal.timeout(ARRIVAL_PATIENCE_MS)]);
    listen(signal, browser.webNavigation.onDOMContentLoaded, ({ frameId, url }) => {
      if (frameId === TOP_FRAME && URL.parse(url)?.hostname === hostname) arrived.abort();
    });
    signal.addEventListener('abort', () => this.remove().catch(ignore));
    await Promise.all([this.cover([`*://${hostname}/*`]), this.rules.set([markOf({ requestDomains: [hostname] })])]);
  }

  async remove(): Promise<void> {
    const ids = (await Promise.all(this.registrations.values())).flatMap((id) => id ?? []);
    await Promise.all([this.rules.set([]), unregister(ids)]);
  }
}

const markOf = (where: Rule['condition']): Rule => ({
  // Above the backstop's rules, since one that allows a request turns off those below it.
  priority: 3,
  condition: { ...where, resourceTypes: ['main_frame', 'sub_frame'] },
  action: {
    type: 'modifyHeaders',
    responseHeaders: [{ header: 'server-timing', operation: 'append', value: OWNED_MARK }],
  },
});

/** A pattern that the browser refuses only costs that site the early start: the probe is still injected. */
async function register(pattern: string): Promise<string | undefined> {
  const id = `${SCRIPT_PREFIX}${crypto.randomUUID()}`;
  const script = { id, js: ['probe.js'], matches: [pattern], allFrames: true, matchOriginAsFallback: true };
  return browser.scripting
    .registerContentScripts([{ ...script, runAt: 'document_start', world: 'MAIN', persistAcrossSessions: false }])
    .then(() => id, ignore);
}

async function unregister(ids: string[]): Promise<void> {
  if (ids.length > 0) await browser.scripting.unregisterContentScripts({ ids });
}

/** Removes the network rules and registered scripts of a background that died. Await it before opening a workspace. */
export async function clearLeftovers(): Promise<void> {
  const scripts = await browser.scripting.getRegisteredContentScripts();
  const ids = scripts.map(({ id }) => id).filter((id) => id.startsWith(SCRIPT_PREFIX));
  await Promise.all([clearSessionRules(), unregister(ids)]);
}
