import browser from 'webextension-polyfill';

/** Far above the ids of the rules that guard tabs. */
const FIRST_RULE_ID = 2_000_000_000;

/**
 * Ollama, and servers like it, refuse a request whose `Origin` is an extension. This takes the header off our own
 * requests to that one server; pages' requests keep theirs, so the server's defence against them stands.
 */
export async function hideOriginFrom(baseUrl: string): Promise<void> {
  const { origin } = new URL(baseUrl);
  const id = FIRST_RULE_ID + [...origin].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 99_999_989, 0);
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
