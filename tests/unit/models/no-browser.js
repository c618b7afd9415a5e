/** Stands in for the extension API. What the `Origin` rule does is tested in real browsers. */
export default {
  runtime: { getURL: () => 'chrome-extension://errand/' },
  declarativeNetRequest: { updateSessionRules: async () => {} },
};
