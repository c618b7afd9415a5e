import browser from 'webextension-polyfill';

/** A prime below the ids of the rules that guard tabs. */
const RULE_IDS = 999_983;

/**
 * Ollama, and servers like it, refuse a request whose `Origin` is an extension. This takes the header off our own
 * requests to that one server; pages' requests keep theirs, so the server's defence against them stands.
 */
export async function hideOriginFrom(baseUrl: string): Promise<void> {
  const { origin } = new URL(baseUrl);
  const id = 1 + [...origin].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % RULE_IDS, 0);
  await browser.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [id],
    addRules: [
      {
        id,
        action: { type: 'modifyHeaders', requestHeaders: [{ header: 'Origin', operation: 'remove' }] },
        condition: {
          urlFilter: `|${origin}/`,
          initiatorDomains: [new URL(browser.runtime.getURL('/')).hostname],
          resourceTypes: ['xmlhttprequest'],
        },
      },
    ],
  });
}
